"""Read-only files: help pages, random tables and catalogues, with a folder for each game."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def read(path: str) -> dict[str, Any]:
    """The parsed file, shared between callers: validate it into a model, never change it."""
    return tomllib.loads(files(__name__).joinpath(path).read_text(encoding="utf-8"))


def rulesets() -> dict[str, bytes]:
    """The files of the games that need no code, by name."""
    found = sorted(files(__name__).joinpath("rulesets").iterdir(), key=lambda each: each.name)
    return {f.name.removesuffix(".toml"): f.read_bytes() for f in found if f.name.endswith(".toml")}


@cache
def read_json(path: str) -> dict[str, Any]:
    """As `read`, for a catalogue that would be slow to parse as TOML."""
    found: dict[str, Any] = json.loads(files(__name__).joinpath(path).read_bytes())
    return found
