"""The loop: a fault may begin or end, people look in, time passes, and all is checked."""

import random
import sqlite3
from collections import Counter, deque
from contextlib import closing

from bot.core.storage import formats, whole_tables
from bot.rules.game import games
from tests.campaign import faults, play
from tests.campaign.checks import Checks
from tests.world import HOUR

STEP = 2 * HOUR


class Campaign:
    def __init__(self, world, seed, fault_chance=0.1):
        self.world = world
        self.rng = random.Random(seed)
        self.fault_chance = fault_chance
        self.checks = Checks(self)
        self.groups = []
        self.fired = Counter()
        self.spell = None
        """When the current fault ends, and what ends it."""
        self.healthy_since = 0
        self.off_since = None
        self.last_was_made = False
        self.lately = deque(maxlen=20)
        self._dice = random.Random(seed)
        world.expects_silence = True

    @property
    def now(self):
        return int(self.world.env.now().timestamp())

    async def run(self, tables, days, keys=None):
        await self.start_the_bot()
        for key in self.rng.sample(keys or sorted(games()), tables):
            group = await play.gather(self.world, self.rng, key)
            self.groups.append(group)
            self.checks.watch(group, group.channel)
            self.checks.moves[key] = await self.checks.moves_in_the_log(group)
        end = self.now + days * 24 * HOUR
        try:
            while self.now < end:
                await self._step()
        except AssertionError as broken:
            broken.add_note("\n".join([*self.lately, f"{self.now / HOUR % 10_000:.1f} broken"]))
            raise
        finally:
            await self._end_the_spell()
        for group in self.groups:
            await self.checks.all_words_are_there_once(group)

    def note(self, what):
        self.lately.append(f"{self.now / HOUR % 10_000:.1f} {what}")

    async def start_the_bot(self):
        await self.world.restart(dice=lambda sides: self._dice.randint(1, sides), backups=7)

    async def sql(self, query):
        """From outside the bot, which may be off."""
        with closing(sqlite3.connect(self.world.env.bot.services.database.backend.file)) as db:
            return db.execute(query).fetchall()

    async def state(self, group):
        ((text,),) = await self.sql(f"SELECT state FROM tables WHERE game = '{group.key}'")
        return whole_tables.load_table(group.key, text, formats.FORMAT)

    async def do(self, group, person, command, *, is_a_move=True, **options):
        return await self.watch(group, person, person.do(command, **options), is_a_move=is_a_move)

    async def say(self, group, person, command, option, **options):
        words = f"Words{self.world.last_id}."
        await self.do(group, person, command, **{option: words}, **options)
        if self.last_was_made:
            group.words.append(words)

    async def watch(self, group, person, action, *, is_a_move):
        """What they were told must be what happened. `is_a_move` is None if it may only ask."""
        seen = await action
        self.note(f"{person.actor.name}: {seen.plain[:90]!r}")
        made = await self.checks.moves_in_the_log(group) - self.checks.moves[group.key]
        if seen.is_refusal or "nothing was changed" in seen or is_a_move is False:
            assert made == 0, seen
        elif is_a_move and seen.succeeded:
            assert made == 1, seen
        else:
            assert made in (0, 1) and (self.spell or seen.result.acknowledged), seen
        self.checks.moves[group.key] += made
        self.last_was_made = bool(made)
        if made:
            self.checks.last_moved[person.id] = self.now
        return seen

    async def _step(self):
        began = self.now
        if self.spell and self.spell[0] <= began:
            await self._end_the_spell()
            await self._check(began, only_time_passed=True)
        elif not self.spell and self.rng.random() < self.fault_chance:
            await self._go_wrong()
        for group in self.groups if self.off_since is None else ():
            for person in group.people:
                await play.take_a_look(self, group, person)
        await self._check(began, only_time_passed=False)
        began = self.now
        await self.world.env.advance_time(self.rng.randint(STEP // 2, STEP * 3 // 2))
        await self._check(began, only_time_passed=True)

    async def _check(self, since, *, only_time_passed):
        await self.checks.read_the_channels()
        for group in self.groups:
            await self.checks.no_move_is_lost_or_doubled(group)
            table = await self.checks.note_what_waits(
                group, since, only_time_passed=only_time_passed
            )
            await self.checks.someone_is_told_or_it_says_why(group, table)

    async def _go_wrong(self):
        """The kind that has been fired least, of those that can be."""
        with_threads = [group for group in self.groups if group.thread]
        kinds = [k for k in faults.KINDS if with_threads or k not in faults.NEED_A_THREAD]
        self.rng.shuffle(kinds)
        kind = min(kinds, key=lambda each: self.fired[each.__name__])
        self.fired[kind.__name__] += 1
        group = self.rng.choice(with_threads if kind in faults.NEED_A_THREAD else self.groups)
        self.note(f"{kind.__name__} at {group.key}")
        if end := await kind(self, group):
            self.spell = self.now + self.rng.choice([1, 3, 8, 30, 72]) * HOUR, end

    async def _end_the_spell(self):
        if self.spell:
            _until, end = self.spell
            self.spell = None
            self.note("the spell ends")
            await end()
            self.healthy_since = self.now
