"""Every address starts /t/<key>/, and the key says who is asking. Anyone else gets nothing."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Callable, Iterable
from functools import lru_cache
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import segno
from flask import Request, Response, abort, request

from companion.engine.words import say, shown
from companion.storage.keys import Visitor

_LINK = re.compile(r"/t/([^/]+)(/.*)?", re.DOTALL)
_HOME_DOMAINS = ("", "local", "lan", "home", "home.arpa")
_STRANGER = say(
    "This link doesn't open the table. Scan the QR code that the companion shows, "
    "or ask the host for your seat's."
)

_WAY_BACK = "way-back"
_WAY_BACK_SECONDS = 24 * 60 * 60

WELCOME = "companion.welcome"
"""In a request's environ: tells whether its link still works."""

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # The key is in the address.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def path_for(key: str) -> str:
    return f"/t/{key}/"


@lru_cache(maxsize=8)
def qr_code(address: str, scale: int = 8) -> str:
    return str(segno.make(address, error="m").svg_data_uri(scale=scale, light="white"))


def address_for(key: str) -> str:
    return request.host_url.rstrip("/") + path_for(key)


def wants_page(asking: Request) -> bool:
    return asking.accept_mimetypes.best_match(("application/json", "text/html")) == "text/html"


def leave_way_back(response: Response, lent: str, host: str) -> None:
    """Once the lent key has ended, it leads this browser to the host's link, and no other."""
    response.set_cookie(
        _WAY_BACK, host, _WAY_BACK_SECONDS, path=path_for(lent), httponly=True, samesite="Strict"
    )


def keyed(
    app: WSGIApplication, admit: Callable[[str], Visitor | None], dead_link: Callable[..., str]
) -> WSGIApplication:
    """Mount the app under each valid key, so that `url_for` keeps the visitor's own."""

    def turn_away(asking: Request) -> WSGIApplication:
        headers = HEADERS | {"Cache-Control": "no-store"}
        if not wants_page(asking):
            return Response(f"{shown(_STRANGER)}\n", 403, headers, "text/plain")
        if admit(host := asking.cookies.get(_WAY_BACK, "")):
            return Response("", 303, headers | {"Location": path_for(host)})
        # Without a key there is no stylesheet to be had, so this page brings its own.
        nonce = secrets.token_hex(12)
        headers["Content-Security-Policy"] += f"; style-src 'nonce-{nonce}'"
        return Response(dead_link(nonce=nonce), 403, headers)

    def door(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        link = _LINK.fullmatch(environ.get("PATH_INFO", ""))
        who = admit(link[1]) if link else None
        if link is None or who is None:
            return turn_away(Request(environ))(environ, start_response)
        environ["SCRIPT_NAME"] = f"/t/{link[1]}"
        environ["PATH_INFO"] = link[2] or "/"
        environ["companion.visitor"] = who
        environ[WELCOME] = lambda: admit(link[1])
        if "HTTP_TRANSFER_ENCODING" in environ:
            # Without this, Flask takes a body that is sent in chunks for an empty one.
            environ["wsgi.input_terminated"] = True
        return app(environ, start_response)

    return door


def visitor() -> Visitor:
    who: Visitor = request.environ["companion.visitor"]
    return who


def host_only() -> None:
    if not visitor().host:
        abort(403, shown(say("Only the host's tablet can do that.")))


def own_host_only() -> None:
    """Another site can point its own name at this address, but not one of these."""
    name = (urlsplit(f"//{request.host}").hostname or "").rstrip(".")
    try:
        ipaddress.ip_address(name)
    except ValueError:
        machine, _, domain = name.partition(".")
        own = socket.gethostname().lower().partition(".")[0]
        if name != "localhost" and not (machine == own and domain in _HOME_DOMAINS):
            why = say("Open the table by its IP address, or as %(name)s.local.", name=own)
            abort(403, shown(why))


def same_origin_only() -> None:
    # Under our referrer policy a browser gives a plain form's origin as "null".
    if request.origin not in (None, "null", request.host_url.rstrip("/")):
        abort(403, shown(say("That request came from another site.")))
