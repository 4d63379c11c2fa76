"""The private card that builds a roll or a defence. Its menus hold all that has been chosen."""

from bot.games.moc import effect, rolling, uses, views
from bot.games.moc.creation import BASE_POOL
from bot.games.moc.dice_pool import Ask, gather, relevant
from bot.games.moc.powers import PowerSet
from bot.games.moc.state import CASCADE_OF, STORES, MocTable, Person
from bot.rules import access, turns
from bot.rules.cards import MENU_OPTIONS, Button, Card, Menu, Option, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import untag
from bot.rules.table import Act
from bot.rules.text import counted, percent

TARGETS = (6, 8, 10, 12)
_THRESHOLDS = (1, 2, 3)


def card(table: MocTable, act: Act, who: int, attack_id: int = 0) -> Card:
    character = (access.managed if attack_id else access.acting)(table, act, who)
    attack = rolling.open_attack(table, character, attack_id) if attack_id else None
    sheet, ask = character.sheet, _asked(act, character)
    use = uses.read(sheet, ask.using, unskilled=False)
    target = attack.number if attack else _aim(act, "t")
    title = f"defends against {attack.number}" if attack else "rolls"
    shown = Card(f"{character.name} {title}")
    try:
        pool = gather(character, ask)
    except RuleError as refusal:
        shown.lines, shown.buttons = [str(refusal)], refusal.buttons
    else:
        shown.lines = [f"{use.name}: {views.dice(pool.dice)}", *map(str, pool.parts)]
        shown.lines += [
            f"Reach {each}: {percent(effect.chance(pool.dice, each))}"
            for each in ([target] if target else TARGETS)
        ]
        shown.lines += [
            f"{STORES[store]}: spends {cost} of {sheet.held(store)}"
            for store, cost in pool.costs.items()
        ]
        shown.lines += ["Costs 1 Fatigue"] if pool.tiring else []
        idle = isinstance(use.source, PowerSet) and not use.source.active
        # The journal number makes each drawing of the button work once.
        args = (who, attack_id, act.number)
        shown.buttons = [Button("Activate and roll" if idle else "Roll", "moc.roll", args, "main")]
    menus = {
        "using": ("Roll with…", _use_options(character, use.name)),
        "trait": ("Characteristic", _trait_options(character, ask)),
        "extras": ("Beads, tokens, threshold…", _extra_options(act, character, use, ask)),
        "aim": ("Target, or whom to attack", [] if attack else _aim_options(table, act, character)),
    }
    shown.menus = [
        Menu(key, prompt, options, "moc.card", (who, attack_id), many=key == "extras")
        for key, (prompt, options) in menus.items()
    ]
    shown.buttons += [] if attack else turns.done_buttons(table, character)
    return shown


def roll(table: MocTable, act: Act, who: int, attack_id: int, _drawn_at: int) -> Entry:
    ask = _asked(act, access.managed(table, act, who))
    if attack_id:
        return rolling.defend(table, act, ask, who, attack_id)
    return rolling.roll(table, act, ask, _aim(act, "t"), _aim(act, "c"), who=who)


def _asked(act: Act, character: Person) -> Ask:
    names, extras = uses.on_sheet(character.sheet), act.fields.get("extras", [])

    def most(kind: str) -> int:
        return max((int(e.removeprefix(kind)) for e in extras if e.startswith(kind)), default=0)

    return Ask(
        using=untag(act.answer("using") or tag(BASE_POOL), names, "skill or power"),
        beads=most("beads"),
        tokens=most("spend"),
        threshold=most("unskilled"),
        characteristic=act.answer("trait") or None,
        boost=next((name for name in names if tag(name) in extras), None),
        pay="fatigue" if "fatigue" in extras else "endurance",
        activates=True,
    )


def _aim(act: Act, kind: str) -> int | None:
    aim = act.answer("aim")
    return int(aim[1:]) if aim.startswith(kind) else None


def _use_options(character: Person, chosen: str) -> list[Option]:
    found = uses.on_sheet(character.sheet)
    options = [
        Option(tag(name), name, views.dice(sum(p.amount for p in use.parts)), name == chosen)
        for name, use in found.items()
    ]
    if len(options) <= MENU_OPTIONS:
        return options
    # More… chooses the first of the next page, and the page shown is that of the choice.
    size = MENU_OPTIONS - 1
    start = list(found).index(chosen) // size * size
    following = options[start + size :] or options
    return [*options[start : start + size], Option(following[0].value, "More…")]


def _trait_options(character: Person, ask: Ask) -> list[Option]:
    sheet = character.sheet
    return [
        Option(
            each,
            f"{each.title()} {sheet.secondary(each)}",
            f"{STORES[cascade]} {sheet.held(cascade)}",
            each == ask.characteristic,
        )
        for each, cascade in CASCADE_OF.items()
    ]


def _extra_options(act: Act, character: Person, use: uses.Use, ask: Ask) -> list[Option]:
    sheet = character.sheet
    secondary = relevant(sheet, use, ask.characteristic)
    rating, tokens = sheet.secondary(secondary), sheet.held(CASCADE_OF[secondary])
    # What is already chosen stays on offer, so that it can be taken back.
    beads = max(ask.beads, min(rating, sheet.held("beads")))
    labels = {f"beads{n}": counted(n, "bead") for n in range(1, beads + 1)}
    for n in range(1, max(ask.tokens, min(tokens, 5)) + 1):
        labels[f"spend{n}"] = f"{counted(n, 'token')}: +{n * rating} ({secondary.title()})"
    if isinstance(use.source, PowerSet):
        labels["fatigue"] = "Pay with Fatigue"
    labels |= {f"unskilled{n}": f"Unskilled, threshold {n}" for n in _THRESHOLDS}
    labels |= {tag(p.name): f"Add {p.name}" for p in sheet.persistents if p.kind == "superhuman"}
    chosen = act.fields.get("extras", [])
    return [Option(value, label, chosen=value in chosen) for value, label in labels.items()]


def _aim_options(table: MocTable, act: Act, character: Person) -> list[Option]:
    labels = {"none": "No target", **{f"t{each}": f"Target {each}" for each in TARGETS}}
    others = [c for c in access.visible(table, act) if c is not character and not table.is_out(c)]
    # The likeliest foes come first, since a menu may not hold everyone.
    others.sort(
        key=lambda c: (not turns.seat_of(table, c), (c.owner is None) == (character.owner is None))
    )
    labels |= {f"c{each.id}": f"Attack {each.name}" for each in others}
    return [Option(key, label, chosen=key == act.answer("aim")) for key, label in labels.items()]
