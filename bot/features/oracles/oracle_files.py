"""Random tables from whatever was brought: text, CSV, a spreadsheet, or another tool's JSON."""

import codecs
import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.core.pages import PAGE_LIMIT
from bot.core.storage import files, foreign
from bot.features.oracles import oracle_cells, oracle_grids, oracle_lines, oracle_text
from bot.features.oracles.oracle_ranges import Span
from bot.features.oracles.oracle_rows import Candidate, Evidence, Row, finished
from bot.features.oracles.oracles import Found, Reading
from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, numbered
from bot.rules.pasted import plain
from bot.rules.text import clip, fold, joined, listed, tidy

FILE_LIMIT = 4 * 2**20

_SOURCE = ("adoc", "js", "py", "rst", "rtf", "tex", "toml", "ts", "xml", "yaml", "yml")
"""These are text, but their markup would be taken for rows."""
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_FOUNDRY_LINK = re.compile(r"@(\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_FOUNDRY_ROLL = re.compile(r"\[\[/\w+ ([^\[\]]*)\]\](?:\{[^{}]*\})?")
_TEMPLATE = re.compile(r"\{\{\w+[:>]([^{}]+)\}\}")


def from_typing(name: str, typed: str) -> Reading:
    return _read(name, oracle_text.candidates(oracle_lines.one_line(typed)))


def from_file(name: str, file_name: str, content: bytes) -> Reading:
    files.require_size(len(content), FILE_LIMIT)
    kind = file_name.lower().rpartition(".")[2]
    if is_a_spreadsheet(file_name):
        sheets = oracle_grids.from_spreadsheet(content).items()
        return _read(
            name,
            [c for title, cells in sheets for c in oracle_cells.candidates(cells, title, title)],
        )
    if other := foreign.by_name(file_name):
        raise RuleError(other)
    if kind in _SOURCE:
        raise RuleError(
            f"I don't read .{kind} files. Copy the table into text, Markdown or a spreadsheet."
        )
    # UTF-16 without its mark could be in either byte order, and the wrong one can still decode.
    is_marked = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if is_marked else "utf-8-sig")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise RuleError(
            "That file isn't UTF-8 or UTF-16 text. In Excel, save it as CSV UTF-8 or as .xlsx. "
            "Elsewhere, choose UTF-8 when you save."
        )
    if kind == "json" or re.match(r'\s*\{\s*"', text):
        return _read(name, _in_json(text))
    if len(text.strip().splitlines()) == 1 and not re.match(r"\D[^:]*: [0-9]", text):
        return from_typing(name, text.strip().replace("\t", ";"))
    if kind in ("csv", "tsv"):
        cells = oracle_grids.from_csv(text)
        headed = _is_headed([row[0] for _number, row in cells], name, file_name.rpartition(".")[0])
        return _read(name, list(oracle_cells.candidates(cells, "", "", headed=headed)))
    return _read(name, oracle_text.candidates(text))


def is_a_spreadsheet(file_name: str) -> bool:
    return file_name.lower().endswith((".xlsx", ".xlsm"))


def _is_headed(column: list[str], *names: str) -> bool:
    """A lone column's first cell is its heading if it names the table, or alone has a capital."""
    capitals = [cell[:1].isupper() for cell in column]
    stands_out = len(column) > 4 and capitals[0] and not any(capitals[1:])
    return stands_out or bool(column and exact(column[0], names))


def _read(name: str, found: list[Candidate]) -> Reading:
    """Of a file with several, `name` picks one; or else the likeliest go under their own names."""
    if not found:
        raise RuleError("I found no rows in that. Write one result a line.")
    best = max(each.evidence for each in found)
    found.sort(key=lambda each: each.evidence < best)
    titled = numbered((clip(tidy(each.title), NAME_LIMIT - 5) or name, each) for each in found)
    likeliest = {title: each for title, each in titled.items() if each.evidence == best}
    lists = [title for title, each in titled.items() if Evidence.LINES < each.evidence < best]
    by_title = [
        title
        for title, each in titled.items()
        if each.title and each.evidence >= min(best, Evidence.LIST)
    ]
    if picked := exact(name, by_title):
        return Reading(found=[titled[picked].read(name)])
    reading = Reading(found=[])
    if lists:
        reading.faults.append(
            f"Not taken for random tables: {listed(lists)}. To add one, give its title as the name."
        )
    if len(likeliest) == 1:
        reading.found.append(found[0].read(name))
        return reading
    if len(likeliest) > PAGE_LIMIT:
        raise RuleError(f"That file holds over {PAGE_LIMIT} tables. Give the name of one of them.")
    for own, each in likeliest.items():
        try:
            reading.found.append(_one_of_several(each, own))
        except RuleError as fault:
            reading.faults.insert(len(reading.faults) - bool(lists), f"{own}: {fault}")
    if not reading.found:
        raise RuleError(reading.faults[0])
    return reading


def _one_of_several(candidate: Candidate, name: str) -> Found:
    found = candidate.read(name)
    if len(found.oracle.rows) < 2 and candidate.evidence < Evidence.DICE:
        raise RuleError("It has only one row. To add it all the same, give its title as the name.")
    return found


def _in_json(text: str) -> list[Candidate]:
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
        rows = [Row(f"item {n}", each) for n, each in enumerate(document, 1)]
        return [Candidate("", partial(finished, rows=rows), Evidence.DICE)]
    found = list(_tables_in(document, []))
    if not found and isinstance(document, dict):
        other = foreign.by_keys(document) or foreign.of_ours(
            document.get("tablekeep"), "random table"
        )
        if other:
            raise RuleError(other)
    if not found:
        raise RuleError(
            "I found no random table in that JSON. I read Foundry's RollTable exports and "
            "Datasworn's oracles."
        )
    names = _names(found)
    by_id = {str(each.get("_id")): name for name, (each, _path) in zip(names, found, strict=True)}
    return [
        Candidate(name, partial(_from_json, source=each, names=by_id), Evidence.DICE)
        for name, (each, _path) in zip(names, found, strict=True)
    ]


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
        yield Row(f"row {number}", _FOUNDRY_ROLL.sub(r"[[\1]]", text), Span(int(low), int(high)))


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
        yield Row(f"row {number}", plain(text), Span(int(span["min"]), int(span["max"])))
