"""Bringing a stored ICONS table up to today's models."""

from typing import Any

from bot.games.icons.catalogue import HOLDS

_EMOTIONS = ("Doubt", "Fear", "Hate", "Love", "Pleasure", "Respect", "Sadness")
_SOURCES = {
    "controlled": "Mind Control",
    "possessed": "Possession",
    "deceived": "Illusion",
    "boost": "Ability Boost",
    **dict.fromkeys(_EMOTIONS, "Emotion Control"),
}


def with_sources(old: dict[str, Any]) -> dict[str, Any]:
    """Name the power behind each effect and summons, where its keeper's sheet shows it."""
    characters = old.get("characters", [])
    powers = {
        each["id"]: {power["name"] for power in each["sheet"].get("powers", [])}
        for each in characters
    }
    for sheet in (each["sheet"] for each in characters):
        summoner = "Animation" if sheet.get("mindless") else "Duplication"
        if summoner in powers.get(sheet.get("made_by"), ()):
            sheet["made_with"] = summoner
        for effect in sheet.get("effects", []):
            source = _SOURCES.get(effect["name"])
            if source in powers.get(effect.get("by"), ()):
                is_boost = effect["name"] == "boost"
                effect["source"] = f"{effect['subject'].title()} Boost" if is_boost else source
    _restore_grips(characters)
    return old


def _restore_grips(characters: list[dict[str, Any]]) -> None:
    """A power's hold was stored less its victim's Resistance, which now comes off each time."""
    powers = {each["id"]: each["sheet"].get("powers", []) for each in characters}
    for victim in characters:
        if not any(each["name"] == "Resistance" for each in powers[victim["id"]]):
            continue
        for effect in victim["sheet"].get("effects", []):
            if effect["name"] not in HOLDS or not effect.get("subject"):
                continue
            for power in powers.get(effect.get("by"), []):
                names = (power["name"], power.get("choice"), *power.get("extras", []))
                if effect["subject"] in names:
                    effect["level"] = max(effect.get("level", 0), power.get("level", 0))
