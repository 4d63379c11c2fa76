"""The step to this game's third stored format, which mends faults in the released rulesets.

A table keeps its own copy of its rules, so the faults would otherwise stay. Only a copy that
nobody has edited is changed.
"""

import hashlib
from typing import Any

from bot.games.ruleset.language import files

Edits = list[tuple[str, str]]
"""Each is some text that the file has once, and what takes its place."""

_FATE: Edits = [
    (
        'choose."Trade 1 for a boost".do',
        'choose."Trade 1 for a boost".needs = '
        '"@{target Hit} = min(@earlier + @shifts, @{target Hit max})"\n'
        'choose."Trade 1 for a boost".do',
    ),
    (
        'scene_end = [{ clear = "Stress" }, { change = "Hit", to = 0 }]\n',
        """scene_end = [
    { let = "waiting", to = [{ when = ["@Hit >= 1", "@Hit < @{Hit max}"], then = 1 }] },
    { when = "@waiting = 0", clear = "Stress" },
    { when = "@waiting = 0", change = "Hit", to = 0 },
    { when = "@waiting = 1", say = "A hit still has to be absorbed. Stress clears after that." },
    { when = "@waiting = 1", next = "Absorb a Hit", given = { late = 1 } },
]
""",
    ),
    (
        'do = [{ mark = "Stress", box = "@Box" }, { change = "Hit", to = 0 }]\n',
        """free = true
given = { late = 0 }
do = [
    { mark = "Stress", box = "@Box" },
    { change = "Hit", to = 0 },
    { when = "@late = 1", clear = "Stress" },
]
""",
    ),
    (
        '[moves."Absorb a Hit".choices.Box.options]\n',
        '[moves."Absorb a Hit".choices.Box]\ndefault = "None"\n\n'
        '[moves."Absorb a Hit".choices.Box.options]\n',
    ),
]
_DUNGEON_WORLD: Edits = [
    ("\n[opponents]\n", 'order = "none"\n\n[opponents]\n'),
    ("choices.Piercing.options", 'choices.Piercing.default = "None"\nchoices.Piercing.options'),
]
_COSTS = {
    "Face Danger": 'results."Weak hit".',
    "Heal": 'results."Weak hit".',
    "Reach Your Destination": "results.Miss.",
    "Forge a Bond": 'results."Weak hit".',
    "Test Your Bond": 'results."Weak hit".',
    "End the Fight": 'results."Weak hit".',
    "Endure Harm": "results.Miss.",
    "Face Death": 'results."Weak hit".',
    "Endure Stress": "results.Miss.",
    "Face Desolation": 'results."Weak hit".',
    "Out of Supply": "",
    "Face a Setback": "",
    "Swear an Iron Vow": "results.Miss.",
    "Fulfill Your Vow": "results.Miss.",
}
"""Ironsworn's moves that have a cost which can't be skipped, and the result that has it."""
_ACTION = '[rolls.Action]\ndice = { Action = "1d6", Challenge = "2d10" }\n'
_HEALING: Edits = [
    (
        f"{_ACTION}adds = {{ ",
        f'{_ACTION}given = {{ tending = 0 }}\nadds = {{ "Full wits for another" = "@tending", ',
    ),
    (
        'stats = ["Wits", "wits or iron"]\n',
        'stats = ["wits or iron"]\ngiven.tending = "@targeted * (@Wits - @stat)"\n',
    ),
]
_CANCELLED = 'marks."Action die cancelled by momentum" = "@die = 0"\n'


def _ironsworn() -> Edits:
    edits = [(f"[rolls.{n}]\n", f"[rolls.{n}]\n{_CANCELLED}") for n in ("Action", "Companion")]
    for name, result in _COSTS.items():
        heading = f'[moves."{name}"]\n' if " " in name else f"[moves.{name}]\n"
        edits.append((heading, f"{heading}{result}required = true\n"))
    return [*_HEALING, *edits]


_BY_DIGEST = {
    "58f6f4144079248bb60e0067cae6e2a5247aae4c28f7872fa27d19752e29f3cd": _FATE,
    "34f2e33e349518361ebd852b6ad236b13e9dcd33d745fd301ff9bfac3e4c0d25": _DUNGEON_WORLD,
    "550ba0ab0a7e8aa4bd34520c732eec7c79d5cd93b3268f200540489fff80fcf2": _ironsworn(),
}


def with_mended_rules(old: dict[str, Any]) -> dict[str, Any]:
    text = files.text_of(old["ruleset"]) if old.get("ruleset") else ""
    if edits := _BY_DIGEST.get(hashlib.sha256(text.encode()).hexdigest()):
        for was, now in edits:
            text = text.replace(was, now)
        old["ruleset"] = files.compressed(text)
    return old
