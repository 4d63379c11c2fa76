"""The moves that give, spend and split coin. A transfer is one move."""

from bot.features.belongings import holders, money
from bot.features.belongings.holders import Holder
from bot.features.belongings.money import PLAIN, Amount, Worths
from bot.features.belongings.state import COIN_LIMIT, PARTY, Belongings, Denomination
from bot.rules import access
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, Unseen
from bot.rules.game import game_of
from bot.rules.handles import Pool
from bot.rules.table import Act, AnyTable
from bot.rules.text import listed, sentence

DENOMINATIONS = Button("Denominations…", "coin.kinds")


def worths(table: AnyTable) -> Worths:
    return {each.name: each.worth for each in Belongings.of(table).denominations} or {PLAIN: 1}


def purse(table: AnyTable, holder: Holder) -> Amount:
    coins = Amount(Belongings.of(table).purses.get(holders.key(holder), {}))
    if pool := pool_of(table, holder):
        coins[PLAIN] += max(0, pool.count)
    return +coins


def written(table: AnyTable, coins: Amount) -> str:
    return money.written(coins, worths(table))


def pool_of(table: AnyTable, holder: Holder) -> Pool | None:
    """The game's own, unless the table had denominations before it had that."""
    return None if Belongings.of(table).denominations else game_of(table).coin(table, holder)


def is_the_games(table: AnyTable) -> bool:
    return any(pool_of(table, each) for each in (None, *table.characters))


def keep(table: AnyTable, holder: Holder, coins: Amount) -> None:
    """Give a holder their new purse."""
    whose = holder.name if holder else "The stash"
    if max(coins.values(), default=0) > COIN_LIMIT:
        raise Unseen(f"{whose} can hold up to {COIN_LIMIT:,} of each coin.")
    own = dict(+coins)
    if pool := pool_of(table, holder):
        had = max(0, pool.count)
        if pool.full is not None and coins[PLAIN] > max(pool.full, purse(table, holder)[PLAIN]):
            raise RuleError(f"{whose} can hold up to {pool.full} {pool.name}.")
        in_pool = coins[PLAIN] if pool.full is None else min(coins[PLAIN], max(pool.full, had))
        pool.add(in_pool - had)
        own = dict(coins - Amount({PLAIN: in_pool}))
    purses = Belongings.of(table).purses
    purses.pop(holders.key(holder), None)
    if own:
        purses[holders.key(holder)] = own


def bequeath(table: AnyTable, holder: Holder) -> None:
    """All of it goes to the stash, even past what a game's own pool there would take."""
    coins = purse(table, holder)
    keep(table, holder, Amount())
    try:
        keep(table, None, purse(table, None) + coins)
    except RuleError:
        purses = Belongings.of(table).purses
        together = Amount(purses.get(PARTY, {})) + coins
        purses[PARTY] = {name: min(count, COIN_LIMIT) for name, count in together.items()}


def give(
    table: AnyTable, act: Act, who: str | list[Who], typed: str, giver: Who | None = None
) -> Entry:
    """Each receiver gets that much. A GM gives from nowhere, unless they name a giver."""
    receivers = holders.receivers(table, act, who)
    if access.is_gm(table, act) and giver is None:
        return _from_nowhere(table, act, receivers, typed)
    source = holders.source(table, act, giver, parting=True)
    if receivers == [source] and source:
        stash = Button("The stash", "item.list", (PARTY,))
        ways = f"Name someone else, or party. New coin comes from the {game_of(table).gm}."
        raise RuleError(f"That is {source.name}'s own purse. {ways}", stash)
    return _pay(table, act, source, receivers, money.read(typed, worths(table)))


def spend(table: AnyTable, act: Act, typed: str, who: Who | None = None) -> Entry:
    holder = holders.source(table, act, who, parting=False)
    price = money.read(typed, worths(table))
    spends = f"{holder} spends" if holder else "The party spends"
    entry = holders.entry_for(f"{spends} {written(table, price)}", holder)
    _change(table, entry, holder, _after_paying(table, holder, price))
    return entry


def from_form(table: AnyTable, act: Act, who: int, what: str) -> Entry:
    typed = act.answer("amount")
    picked: list[Who] = [int(each) for each in act.fields.get("to", [])]
    if what == "spend":
        return spend(table, act, typed, who)
    if what == "take":
        return give(table, act, [access.acting(table, act).id], typed, PARTY)
    if what == "give":
        return give(table, act, picked, typed, who)
    if what == "split":
        return _split(table, act, picked, typed)
    if not holders.makes_coin(table, act):
        access.require_gm(table, act, "add coin")
    holders.source(table, act, who, parting=True)
    return _from_nowhere(table, act, holders.receivers(table, act, [who]), typed)


def set_denominations(table: AnyTable, act: Act) -> Entry:
    access.require_gm(table, act, "set the denominations")
    entry = Entry(headline="Denominations", preparation=True, for_all=True)
    adopt(table, entry, money.denominations(act.answer("coins")))
    return entry


def adopt(table: AnyTable, entry: Entry, new: list[Denomination]) -> None:
    """Plain coin becomes the first of them."""
    state = Belongings.of(table)
    if is_the_games(table):
        raise RuleError("This game has its own coin, in one denomination. Give a bare number.")
    names = [each.name for each in new] or [PLAIN]
    renamed = dict.fromkeys(worths(table), names[0]) if len(worths(table)) == 1 else {}
    renamed |= {name: name for name in names}
    held = {name for coins in state.purses.values() for name in coins}
    if lost := sorted(held - renamed.keys()):
        raise RuleError(
            f"Someone still holds {listed(lost)}. Keep that in the list until it is spent."
        )
    state.purses = {
        holder: {renamed[name]: count for name, count in coins.items()}
        for holder, coins in state.purses.items()
    }
    state.denominations = new
    entry.notes.append(f"The table's coins: {rates(table)}. A bare number means {names[0]}.")


def rates(table: AnyTable) -> str:
    return ", ".join(f"{name} {worth}" for name, worth in worths(table).items())


def _from_nowhere(table: AnyTable, act: Act, receivers: list[Holder], typed: str) -> Entry:
    entry = holders.entry_for("", *receivers)
    is_plain = not (Belongings.of(table).denominations or is_the_games(table))
    if is_plain and (implied := money.implied_by(typed)):
        adopt(table, entry, implied)
    try:
        amount = money.read(typed, worths(table))
    except RuleError as unread:
        can_set = access.is_gm(table, act) and not is_the_games(table)
        raise RuleError(str(unread), *([DENOMINATIONS] if can_set else [])) from None
    entry.headline = f"{holders.get(receivers)} {written(table, amount)}"
    for each in receivers:
        _change(table, entry, each, purse(table, each) + amount)
    if receivers == [None]:
        entry.buttons.append(Button("Split…", "coin.form", (PARTY, "split")))
    return entry


def _split(table: AnyTable, act: Act, who: list[Who], typed: str) -> Entry:
    holders.source(table, act, PARTY, parting=True)
    receivers = [each for each in holders.receivers(table, act, who) if each]
    whole = money.read(typed, worths(table)) if typed.strip() else purse(table, None)
    share = money.share(whole, len(receivers) or 1, worths(table))
    if not (share and receivers):
        raise RuleError(f"The stash's {written(table, whole)} won't split {len(receivers)} ways.")
    return _pay(table, act, None, list(receivers), share)


def _pay(
    table: AnyTable, act: Act, giver: Holder, receivers: list[Holder], amount: Amount
) -> Entry:
    receivers = [each for each in receivers if each is not giver]
    if not receivers:
        raise RuleError("It is theirs already. Name someone else.")
    for each in receivers:
        holders.require_in_reach(table, act, giver, each)
    what = written(table, amount) + (" each" if receivers[1:] else "")
    whom = listed(map(holders.name, receivers))
    headline = f"{giver} gives {what} to {whom}" if giver else f"From the stash: {what}, to {whom}"
    entry = holders.entry_for(headline, giver, *receivers)
    _change(table, entry, giver, _after_paying(table, giver, money.times(amount, len(receivers))))
    for each in receivers:
        _change(table, entry, each, purse(table, each) + amount)
    return entry


def _after_paying(table: AnyTable, holder: Holder, price: Amount) -> Amount:
    had = purse(table, holder)
    left = money.after_paying(had, price, worths(table))
    if left is None:
        whose = sentence(holders.name(holder))
        has = written(table, had) if had else "no coin"
        raise RuleError(f"{whose} has {has}, which is less than {written(table, price)}.")
    return left


def _change(table: AnyTable, entry: Entry, holder: Holder, coins: Amount) -> None:
    keep(table, holder, coins)
    line = f"{sentence(holders.name(holder))} has {written(table, coins) if coins else 'none left'}"
    entry.note(line, secret=holders.is_the_gms(holder) and entry.audience == "table")


def take_in(table: AnyTable, act: Act, holder: Holder, typed: str) -> None:
    """What they have in another tool's file, if this table has such coins."""
    try:
        _from_nowhere(table, act, [holder], typed)
    except RuleError:
        act.skipped.append(typed)
