"""Foundry's keys for skills, sizes and the like, and what each is here."""

from bot.games.dnd import words
from bot.games.dnd.words import Ability

SKILLS = dict(
    zip(
        (
            "acr",
            "ani",
            "arc",
            "ath",
            "dec",
            "his",
            "ins",
            "itm",
            "inv",
            "med",
            "nat",
            "prc",
            "prf",
            "per",
            "rel",
            "slt",
            "ste",
            "sur",
        ),
        words.SKILLS,
        strict=True,
    )
)
SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), words.SIZES, strict=True))
UNARMOURED: dict[str, tuple[int, Ability | None]] = {
    "unarmoredMonk": (10, "Wis"),
    "unarmoredBarb": (10, "Con"),
    "unarmoredBard": (10, "Cha"),
    "mage": (13, None),
    "draconic": (13, None),
}
SHARES = {"full": 1, "half": 2, "artificer": 2, "third": 3}
GEAR = ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")
XP = (
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000),
    *(15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000),
    *(105_000, 120_000, 135_000, 155_000),
)
FRACTIONS = {0: ("0", 10), 0.125: ("1/8", 25), 0.25: ("1/4", 50), 0.5: ("1/2", 100)}
