"""The public routes. A route's own types check its requests, and describe it in OpenAPI."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, NotRequired, TypedDict, get_type_hints

import msgspec
from flask import Flask, request

from companion.archive.summaries import release
from companion.engine.game import Games
from web.serving.bodies import posted

LARGEST_BODY = 64 * 1024
_JSON = "application/json"
_ERRORS = {
    "400": "The request is malformed.",
    "403": "The link may not do that. If the link is unknown, the answer is plain text.",
    "409": "It is refused, and the game is as it was.",
    "default": "No such seat (404), past a limit (413, 503), or the disk refused it (507).",
}
_SEEN_ENTRY = {
    "name": "Seen-Entry",
    "in": "header",
    "description": "The `entry` of `api/state`. The request is held to what it meant then.",
    "schema": {"type": "integer"},
}


class Error(TypedDict):
    """`waivable`: the host may allow it anyway. `entry` comes with a request that was too late."""

    error: str
    waivable: bool
    entry: NotRequired[int]


@dataclass(frozen=True)
class _Route:
    body: Any
    answer: Any
    flags: Mapping[str, str]
    seen: bool
    media: str


View = Callable[..., Any]


def public(
    *, flags: Mapping[str, str] = {}, seen: bool = False, answer: Any = None, media: str = _JSON
) -> Callable[[View], View]:
    """A view's parameter `asked` gets the body. Its docstring is the route's description.

    `flags` are those of the query, and `seen` says that it heeds `Seen-Entry`.
    """

    def declare(view: View) -> View:
        hints = get_type_hints(view)
        body = hints.get("asked")

        @wraps(view)
        def checked(**values: object) -> object:
            if body:
                request.max_content_length = LARGEST_BODY
                values["asked"] = posted(body)
            return view(**values)

        vars(checked)["public"] = _Route(body, answer or hints["return"], flags, seen, media)
        return checked

    return declare


def description(app: Flask, games: Games) -> dict[str, Any]:
    """The server is named by a relative address, since the link holds a key."""
    views = ((rule, app.view_functions[rule.endpoint]) for rule in app.url_map.iter_rules())
    routes = [(rule, view, vars(view)["public"]) for rule, view in views if "public" in vars(view)]
    commands = [game.command_type for game in games.values()]
    kinds = [Error, *commands, *(k for *_, r in routes for k in (r.body, r.answer) if k)]
    found, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schema = dict(zip(kinds, found, strict=True))
    # A command is checked against the type of whichever game is on the table.
    schemas["CommandRequest"]["properties"]["command"] = {
        "anyOf": [{"title": game.title, **schema[game.command_type]} for game in games.values()]
    }
    schemas["NewGameRequest"]["properties"]["game"]["enum"] = list(games)

    def content(kind: Any, media: str = _JSON) -> dict[str, object]:
        return {"content": {media: {"schema": schema[kind]}}}

    paths: dict[str, dict[str, object]] = {}
    for rule, view, route in routes:
        operation: dict[str, object] = {
            "operationId": view.__name__,
            "description": inspect.getdoc(view),
            "parameters": [
                *(
                    {"name": name, "in": "path", "required": True, "schema": {"type": "integer"}}
                    for name in rule.arguments
                ),
                *(
                    {"name": name, "in": "query", "description": text, "schema": {"const": True}}
                    for name, text in route.flags.items()
                ),
                *[_SEEN_ENTRY] * route.seen,
            ],
            "responses": {
                "200": {"description": "Done.", **content(route.answer, route.media)},
                **{code: {"description": why, **content(Error)} for code, why in _ERRORS.items()},
            },
        }
        if route.body:
            needed = any(field.required for field in msgspec.structs.fields(route.body))
            operation["requestBody"] = content(route.body) | {"required": needed}
        method = "post" if "POST" in (rule.methods or ()) else "get"
        paths.setdefault(re.sub(r"<int:(\w+)>", r"{\1}", rule.rule), {})[method] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tabletop companion", "version": release()},
        "servers": [{"url": "..", "description": "The link that this description was read from."}],
        "paths": paths,
        "components": {"schemas": schemas},
    }
