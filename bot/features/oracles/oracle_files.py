"""Random tables from whatever was brought: text, CSV, Foundry's JSON or Datasworn's."""

import html
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from bot.core.pages import PAGE_LIMIT
from bot.core.storage import files
from bot.features.oracles import oracle_text
from bot.features.oracles.oracle_rows import Row, finished
from bot.features.oracles.oracles import Found, Reading
from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, numbered
from bot.rules.text import clip, fold, joined

FILE_LIMIT = 4 * 2**20

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_FOUNDRY_LINK = re.compile(r"@(\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_FOUNDRY_ROLL = re.compile(r"\[\[/\w+ ([^\[\]]*)\]\](?:\{[^{}]*\})?")
_TEMPLATE = re.compile(r"\{\{\w+[:>]([^{}]+)\}\}")

Readers = dict[str, Callable[[str], Found]]
"""For each table in a file, by its own name: what reads it, given the name to use."""


def from_typing(name: str, typed: str) -> Reading:
    return _read(name, _text_readers(name, oracle_text.one_line(typed)))


def from_file(name: str, file_name: str, content: bytes) -> Reading:
    files.require_size(len(content), FILE_LIMIT)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise RuleError("That file isn't UTF-8 or UTF-16 text. Save it as text or CSV, in UTF-8.")
    kind = file_name.lower().rpartition(".")[2]
    if kind == "json" or text.lstrip().startswith("{"):
        return _read(name, _json_readers(text))
    if kind in ("csv", "tsv"):
        return _read(name, {name: partial(oracle_text.from_csv, text=text)})
    return _read(name, _text_readers(name, text))


def _read(name: str, readers: Readers) -> Reading:
    """Of a file with several, `name` picks one; or else all are read under their own names."""
    if not readers:
        raise RuleError("I found no rows in that. Write one result a line.")
    one = next(iter(readers)) if len(readers) == 1 else exact(name, readers)
    if one is not None:
        return Reading(found=[readers[one](name)])
    if len(readers) > PAGE_LIMIT:
        raise RuleError(f"That file holds over {PAGE_LIMIT} tables. Give the name of one of them.")
    reading = Reading(found=[])
    for own, reader in readers.items():
        try:
            reading.found.append(reader(own))
        except RuleError as fault:
            reading.faults.append(f"{own}: {fault}")
    if not reading.found:
        raise RuleError(reading.faults[0])
    return reading


def _text_readers(name: str, text: str) -> Readers:
    parts = oracle_text.parts(text)
    # Among several headings, one with a single line under it is an introduction.
    parts = [each for each in parts if each.lines[1:]] or parts
    return numbered(
        (clip(part.heading or name, NAME_LIMIT - 5), partial(oracle_text.from_part, part=part))
        for part in parts
    )


def _json_readers(text: str) -> Readers:
    try:
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise RuleError(
            f"That file is damaged or isn't JSON (line {error.lineno}, column {error.colno}). "
            "Export it again."
        ) from None
    except (ValueError, RecursionError):
        document = None
    if isinstance(document, list) and document and all(isinstance(e, str) for e in document):
        return {
            "": partial(finished, rows=[Row(f"item {n}", e) for n, e in enumerate(document, 1)])
        }
    found = list(_tables_in(document, []))
    if not found:
        raise RuleError(
            "I found no random table in that JSON. I read Foundry's RollTable exports and "
            "Datasworn's oracles."
        )
    names = _names(found)
    by_id = {str(each.get("_id")): name for name, (each, _path) in zip(names, found, strict=True)}
    return {
        name: partial(_from_json, source=each, names=by_id)
        for name, (each, _path) in zip(names, found, strict=True)
    }


def _tables_in(
    node: Any, path: list[str], depth: int = 0
) -> Iterator[tuple[dict[str, Any], list[str]]]:
    if depth > 20 or not isinstance(node, dict | list):
        return
    if isinstance(node, dict):
        if isinstance(node.get("name"), str):
            path = [*path, node["name"]]
        if isinstance(node.get("results"), list) or (
            "dice" in node and isinstance(node.get("rows"), list)
        ):
            yield node, path
            return
    for child in node.values() if isinstance(node, dict) else node:
        yield from _tables_in(child, path, depth + 1)


def _names(found: list[tuple[dict[str, Any], list[str]]]) -> list[str]:
    """Many are called Name or Feature, so each takes as much of its heading as tells it apart."""
    names = [path[-1] if path else "A table" for _each, path in found]
    for length in (2, 3):
        uses = Counter(map(fold, names))
        names = [
            ": ".join(path[-length:]) or name if uses[fold(name)] > 1 else name
            for name, (_each, path) in zip(names, found, strict=True)
        ]
    return list(numbered((clip(name, NAME_LIMIT - 5), None) for name in names))


def _from_json(name: str, source: dict[str, Any], names: dict[str, str]) -> Found:
    try:
        if "results" in source:
            return finished(
                name, list(_foundry(source["results"])), str(source.get("formula") or "")
            )
        return finished(name, list(_datasworn(name, source["rows"], names)), str(source["dice"]))
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise RuleError(
            "Its rows aren't as Foundry or Datasworn writes them. Export it again."
        ) from None


def _foundry(results: list[dict[str, Any]]) -> Iterator[Row]:
    def link(match: re.Match[str]) -> str:
        label = match[3] or match[2]
        return f"[[{label}]]" if "RollTable" in match[1] + match[2] else label

    for number, result in enumerate(results, 1):
        text = result.get("text") or joined(result.get("name"), result.get("description"), by=": ")
        text = _FOUNDRY_LINK.sub(link, html.unescape(_TAG.sub(" ", text)))
        source = (result.get(key) for key in ("collection", "documentCollection", "documentUuid"))
        if any("RollTable" in (each or "") for each in source):
            text = f"[[{text}]]"
        low, high = result["range"]
        yield Row(f"row {number}", _FOUNDRY_ROLL.sub(r"[[\1]]", text), (int(low), int(high)))


def _datasworn(name: str, rows: list[dict[str, Any]], names: dict[str, str]) -> Iterator[Row]:
    for number, row in enumerate(rows, 1):
        span = row.get("roll") or row
        if span.get("min") is None:
            continue  # A heading among the rows, which no roll gives.
        text = joined(*(row.get(key) for key in ("text", "text2", "text3")))
        template = (row.get("template") or {}).get("text", "")
        if template and all(each in names for each in _TEMPLATE.findall(template)):
            text = _TEMPLATE.sub(lambda match: f"[[{names[match[1]]}]]", template)
        else:
            again = [
                f"[[{names[each['oracle']] if each.get('oracle') else name}]]"
                for each in row.get("oracle_rolls") or []
                if each.get("auto") and each.get("oracle") in (None, *names)
                for _ in range(min(int(each.get("number_of_rolls") or 1), 5))
            ]
            text = joined(text, "; ".join(again), by=": ")
        yield Row(f"row {number}", oracle_text.plain(text), (int(span["min"]), int(span["max"])))
