"""How powers, time and active magic read on a card."""

from bot.games.rituals import energy
from bot.games.rituals.state import STORY_HOUR, Effect, Power, Ritual, RitualsTable
from bot.rules import secrecy
from bot.rules.blocks import Block, bold
from bot.rules.text import joined, listed, those_true

_REACH = {"helpful": "self", "target": "one target", "area": "10 m area"}


def span(minutes: int) -> str:
    hours, rest = divmod(minutes, STORY_HOUR)
    return " ".join(those_true({f"{hours} h": hours, f"{rest} min": rest or not hours}))


def summary(power: Power) -> str:
    if power.kind == "constant":
        return "always on, even in sleep"
    return f"{_REACH[power.kind]} · 1 {power.lasts} · {energy.phrase(energy.cost_of(power))}"


def power_lines(name: str, power: Power) -> list[Block]:
    marks = {
        f"result of {power.result_of}": power.result_of,
        "no test": power.result_of,
        "not learned": not power.level,
        "versatile": power.versatile,
        "spares the caster": power.spares_caster and power.kind == "area",
        f"needs {listed(f'{base} {level}' for base, level in power.bases.items())}": power.bases,
        "trained": power.trained,
    }
    more = joined(*those_true(marks))
    title = name if power.result_of else f"{name} {power.level}"
    return [[bold(title)], *(f"\u2003{line}" for line in (summary(power), more) if line)]


def facts(power: Power) -> dict[str, str]:
    """All but its level, for saying what has changed."""
    return {
        "Reach": _REACH.get(power.kind, "always on"),
        "Lasts": f"1 {power.lasts}",
        "Cost": energy.phrase(energy.cost_of(power)),
        "Versatile": "yes" if power.versatile else "no",
        "Spares the caster": "yes" if power.spares_caster else "no",
        "Needs": listed(f"{base} {level}" for base, level in power.bases.items()) or "none",
    }


def change_label(name: str) -> str:
    return f"Change {name}"


def effect_line(table: RitualsTable, effect: Effect) -> str:
    hold = "bound" if effect.bound else "controlled" if effect.on_self else "unbound"
    on = listed(c for c in secrecy.in_the_open(table.characters) if c.id in effect.targets)
    name = f"{effect.power} on {on}" if on and not effect.on_self else effect.power
    return f"{name} · {hold} · {span(effect.left)}"


def ritual_line(ritual: Ritual) -> str:
    left = ritual.left
    what = f"{'Training' if ritual.training else 'Ritual'}: {ritual.name} {ritual.level}"
    return f"{what} · {f'{span(left)} to go' if left else 'ready'}"
