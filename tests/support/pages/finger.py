"""The shortest way to a command through the real pages, as the selectors of what to tap."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import Any
from urllib.parse import parse_qs, urlsplit

from companion.engine.commands import Command
from companion.engine.options import Option
from web.menus import as_json

DONE = "#overlay .primary[data-next]"
Element = dict[str, Any]


class Page(HTMLParser):
    """Each element's attributes, with the `folds` and the display sheet's `row` that it lies in."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.elements: list[Element] = []
        self._folds: list[str] = []
        self._row: str | None = None
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element: Element = dict(attrs)
        if tag == "details":
            self._folds.append(f"{_where('id', element.get('id', ''))} > summary")
        self._row = element.get("data-set") or element.get("data-declares") or self._row
        self.elements.append(element | {"folds": tuple(self._folds), "row": self._row})

    def handle_endtag(self, tag: str) -> None:
        if tag == "details":
            self._folds.pop()


@dataclass(frozen=True)
class Way:
    taps: tuple[str, ...]
    leftover: tuple[Element, ...] = ()
    """What else the last sheet offered, which can be tapped in place of its Done."""


@dataclass(frozen=True)
class Finger:
    elements_at: Callable[[str], list[Element]]
    option: Option
    command: Command

    def from_address(self, address: str, within: str = "") -> Iterator[Way]:
        usable = [each for each in self.elements_at(address) if "disabled" not in each]
        return self.among(usable, within, fresh=True)

    def among(
        self, elements: list[Element], within: str = "#overlay ", *, fresh: bool = False
    ) -> Iterator[Way]:
        """On a `fresh` sheet nothing is ticked yet, so going on from it would be a detour."""
        sent = json.loads(as_json(self.command))
        opened = set()
        for element in elements:
            if fresh and _leads_onward(element):
                continue
            if "data-command" in element and json.loads(element["data-command"]) == sent:
                yield Way(_reach(element, "data-command", within))
            elif "data-fill" in element:
                yield from _fill(element, elements, sent)
            elif "data-set" in element:
                yield from _tick_a_set(element, elements, sent)
            elif "data-declares" in element:
                yield from _count_up(element, elements, sent)
            elif self._leads_towards(element.get("data-sheet", "")):
                first = _reach(element, "data-sheet", within)
                if first not in opened:
                    opened.add(first)
                    for rest in self.from_address(element["data-sheet"], "#overlay "):
                        yield Way(first + rest.taps, rest.leftover)

    def _leads_towards(self, sheet: str) -> bool:
        query = parse_qs(urlsplit(sheet).query)
        path = tuple(query.get("path", ()))
        for field in query.keys() & {"seat", "throw"}:
            if query[field] != [str(getattr(self.command, field, None))]:
                return False
        if path == ("declare-cash",) and self.option.id[0] == "tokens":
            return True
        return bool(path or "seat" in query) and self.option.id[: len(path)] == path


def _fill(form: Element, elements: list[Element], sent: dict[str, Any]) -> Iterator[Way]:
    blanks = {each["data-field"]: each["data-kind"] for each in elements if "data-field" in each}
    rest = dict.fromkeys(blanks)
    if json.loads(form["data-fill"]) | rest != sent | rest:
        return
    taps: list[str] = []
    for field, kind in blanks.items():
        if kind == "Amount":
            # Typing an amount counts as one tap.
            taps += ["#overlay .amount", DONE]
        elif kind == "Pick":
            taps.append(_cell("#overlay", sent.get(field)))
        else:
            taps += [*(_cell("#overlay", value) for value in sent.get(field, ())), DONE]
    yield Way(tuple(taps), _onward(elements) if taps[-1] == DONE else ())


def _tick_a_set(row: Element, elements: list[Element], sent: dict[str, Any]) -> Iterator[Way]:
    if json.loads(row["data-set"]) | {"cards": sent.get("cards")} != sent:
        return
    own = [each for each in elements if each["row"] == row["data-set"]]
    signed = {json.loads(e["data-value"]) for e in own if "signed" in e.get("class", "").split()}
    where, cards, taps = _where("data-set", row["data-set"]), sent["cards"], []
    if any("data-signed" in each for each in own) and signed <= set(cards):
        taps, cards = [f"{where} [data-signed]"], [card for card in cards if card not in signed]
    taps += [*(_cell(where, card) for card in cards), DONE]
    other_rows = (e for e in elements if e["row"] != row["data-set"] and not _leads_onward(e))
    sets = [each for each in other_rows if {"data-set", "data-value", "data-signed"} & set(each)]
    yield Way(tuple(taps), (*sets, *_onward(elements)))


def _count_up(row: Element, elements: list[Element], sent: dict[str, Any]) -> Iterator[Way]:
    declares, field = row["data-declares"], row["data-into"]
    if json.loads(declares) | {field: None} != sent | {field: None}:
        return
    where = _where("data-declares", declares)
    told = sent.get(field, []) if field == "cards" else [sent.get(field)]
    cells = (each for each in elements if each["row"] == declares and "data-was" in each)
    was = {json.loads(each["data-value"]): each["data-was"] == "true" for each in cells}
    ticks = [_cell(where, value) for value in was if was[value] != (value in told)]
    yield Way((*([f"{where} input"] if field == "cents" else ticks), DONE), tuple(elements))


def _onward(elements: list[Element]) -> tuple[Element, ...]:
    return tuple(filter(_leads_onward, elements))


def _leads_onward(element: Element) -> bool:
    return "data-next" in element and "disabled" not in element


def _reach(element: Element, attribute: str, within: str) -> tuple[str, ...]:
    return (*element["folds"], within + _where(attribute, element[attribute]))


def _cell(within: str, value: object) -> str:
    return f"{within} {_where('data-value', as_json(value))}"


def _where(attribute: str, value: str) -> str:
    return f"[{attribute}={json.dumps(value, ensure_ascii=False)}]"
