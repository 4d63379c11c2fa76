"""A Foundry monster's features, as the paragraphs of a stat block."""

import re

from bot.games.dnd import stat_blocks
from bot.games.dnd.actions import TEXT_LENGTH, Action, Time
from bot.games.dnd.foundry_values import system
from bot.games.dnd.loose import Loose
from bot.games.dnd.written_actions import Paragraph
from bot.rules import pasted
from bot.rules.text import clip

_ITEM_LINK = re.compile(r"\[\[/item \.?([^\]]*)\]\](?:\{([^}]*)\})?")
_OWN_NAME = re.compile(r"\[\[lookup @name[^\]]*\]\](?:\{[^}]*\})?")


def written(item: Loose) -> Paragraph:
    """Where its text has other blanks for Foundry to fill in, the action is the GM's to apply."""
    own = system(item)
    times = [each["activation.type"].text for each in (own, *own["activities"])]
    time: Time = next((each for each in stat_blocks.TIMES if each in times), "trait")
    text = _ITEM_LINK.sub(lambda link: link[2] or link[1], own["description.value"].text)
    text = _OWN_NAME.sub("creature", re.sub(r"<[^>]*>", " ", text))
    name = item["name"].name or "Feature"
    return Paragraph(time, name, _uses(own), pasted.plain(text[:3000]))


def with_its_rest(attack: Action, item: Loose) -> Action:
    """Only its roll and damage are in fields, so any other effect is the GM's to apply."""
    text = re.sub(r"&(?:amp;)?Reference\[(\w+)[^\]]*\]", r"\1", written(item).text)
    has_more = item["effects"] or list(system(item)["activities"])[1:]
    if not (has_more or re.search(r"\b(?:if|saving throw|condition)\b", text, re.I)):
        return attack
    text = re.sub(r"\[\[[^\]]*\]\]", "…", text).lstrip("…. ")
    return attack.but(ruled=True, text=clip(text, TEXT_LENGTH - 1))


def _uses(own: Loose) -> str:
    recoveries = [each for each in own["uses.recovery"] if each["period"].text == "recharge"]
    recharge = own["recharge.value"].text or next((each["formula"].text for each in recoveries), "")
    if recharge:
        return f"Recharge {recharge}"
    return f"{own['uses.max'].text}/Day" if own["uses.max"].number else ""
