"""People using the real bot in simcord, and what they see."""

import logging
import re
import sqlite3
from contextlib import closing

import discord
from discord import app_commands
from simcord import RoleHandle
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.app import create_bot
from bot.demo.simulator import burst, completer_of, footers, messages
from bot.play.context import Call, Rights
from bot.play.loading import load
from bot.rules.game import games
from bot.rules.situation import Caller, Where
from bot.store.schema import metadata
from bot.ui import ids

HOUR = 3600
_MOVE = re.compile(r"#(?!1$)\d+$")
GAME_TITLES = {game.title for game in games().values()}

SUCCEEDED = set()
"""The commands that the current test has run and had no refusal for."""


class Refusals(logging.Handler):
    """Counts the bot's own word that it refused something. Other private texts look the same."""

    count = 0

    def emit(self, record):
        self.count += record.msg == "Interaction %s was refused"


REFUSALS = Refusals()
logging.getLogger("bot.ui.responder").addHandler(REFUSALS)
logging.getLogger("bot.ui.responder").setLevel(logging.DEBUG)


def components(message):
    return [item for row in message.components for item in row.children]


def lines_of(embed):
    fields = [text for field in embed.fields for text in (field.name, field.value)]
    return "\n".join(filter(None, [embed.description, *fields])).splitlines()


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, *lines_of(embed), embed.footer.text]
    for item in components(message):
        options = getattr(item, "options", [])
        parts += [f"{option.label} {option.description or ''}" for option in options]
    return "\n".join(part for part in parts if part)


class Seen:
    """The messages that one action made or redrew, for the person who took it."""

    def __init__(self, messages, result=None, *, is_refusal=False):
        self.messages, self.result, self.is_refusal = messages, result, is_refusal
        self.text = "\n".join(map(text_of, messages))
        assert "\x02" not in self.text + str(self.labels), "a mention's marks reached Discord"
        self.plain = self.text.replace("**", "")

    def __contains__(self, text):
        """`Mara: Tokens 0 → 2` also matches that line under the heading Mara."""
        heading, _colon, rest = text.partition(": ")
        fields = [f for message in self.messages for embed in message.embeds for f in embed.fields]
        under = [each.value.replace("**", "") for each in fields if each.name == heading]
        return text in self.plain or any(rest and rest in each for each in under)

    def __repr__(self):
        return self.plain

    @property
    def card(self):
        return next(message for message in self.messages if message.embeds)

    @property
    def title(self):
        """A card's, or the start of a one-line announcement."""
        if embeds := [embed for message in self.messages for embed in message.embeds]:
            return embeds[0].title or embeds[0].author.name
        return self.plain.splitlines()[0].split(" · ")[0]

    def field(self, heading):
        """The lines under a heading."""
        fields = [f for message in self.messages for embed in message.embeds for f in embed.fields]
        found = [each.value for each in fields if each.name == heading]
        assert found, f"no {heading} in:\n{self}"
        return found[0].replace("**", "").splitlines()

    @property
    def lines(self):
        return [line.replace("**", "") for line in lines_of(self.card.embeds[0])]

    @property
    def private(self):
        return bool(self.messages) and all(message.flags.ephemeral for message in self.messages)

    @property
    def labels(self):
        found = [item for message in self.messages for item in components(message)]
        return [item.label for item in found if isinstance(item, discord.Button)]

    def holding(self, label):
        for message in self.messages:
            if any(getattr(item, "label", None) == label for item in components(message)):
                return message
        raise AssertionError(f"no {label} button among {self.labels} in:\n{self}")

    @property
    def is_failure(self):
        """The bot says that it couldn't, where a refusal says that the user mustn't."""
        return self.private and "Reference: " in self.plain

    def refused(self, phrase, *more):
        assert self.is_refusal and self.private, self
        for each in (phrase, *more):
            assert each in self, self

    def failed(self, phrase):
        assert self.is_failure and phrase in self, self

    @property
    def succeeded(self):
        answered = bool(self.messages or (self.result and self.result.modal))
        return answered and not (self.is_refusal or self.is_failure)


class Person:
    def __init__(self, world, actor, place=None):
        self.world, self.actor, self.id, self._place = world, actor, actor.id, place

    @property
    def place(self):
        return self._place or self.world.channel

    async def do(self, command, *, at=None, **options):
        options = {key: getattr(value, "actor", value) for key, value in options.items()}
        at = at or self.place
        seen = await self.watch(at, self.actor.slash(at, command, **options))
        if seen.succeeded:
            SUCCEEDED.add(command)
        return seen

    async def write(self, text, **options):
        """Send an ordinary message. Returns what is new in the channel, itself included."""
        before = self.world.last_id
        await self.actor.send(self.place, text, **options)
        return Seen([each for each in self.sees().messages if each.id > before])

    async def menu(self, name, message):
        channel = self._channel(message)
        return await self.watch(channel, self.actor.context_menu(channel, name, message))

    async def tap(self, seen, label):
        message = seen.holding(label)
        return await self.watch(self._channel(message), self.actor.click(message, label=label))

    def at(self, place):
        """The same person, whose commands are given in that place."""
        return Person(self.world, self.actor, place)

    async def confirm(self, command, **options):
        preview = await self.do(command, **options)
        assert preview.private and preview.labels, preview
        return await self.tap(preview, preview.labels[0])

    async def choose(self, seen, key, *labels):
        """Pick the options of a menu that start with these labels."""
        menu = next(item for item in components(seen.card) if item.custom_id.endswith(f"#{key}"))
        values = [
            next(o.value for o in menu.options if o.label.startswith(each)) for each in labels
        ]
        action = self.actor.select(seen.card, values, custom_id=menu.custom_id)
        return await self.watch(self._channel(seen.card), action)

    def pick(self, seen, key, *labels):
        """The values of a form's menu that have these labels, if it has that menu."""
        boxes = [label["component"] for label in seen.result.modal["components"]]
        options = next((box["options"] for box in boxes if box["custom_id"] == key), [])
        return [each["value"] for each in options if each["label"] in labels]

    async def submit(self, seen, **answers):
        """Submit a form, leaving the boxes that aren't named as they came."""
        boxes = [label["component"] for label in seen.result.modal["components"]]
        values = {box["custom_id"]: _as_it_came(box) for box in boxes}
        values = {key: value for key, value in (values | answers).items() if value is not None}
        answer = await self.watch(self.place, self.actor.submit_modal(seen.result, values))
        assert not answer.result.modal, "Discord doesn't let a form answer a form"
        return answer

    async def fill(self, form, **answers):
        """Submit a form, answering its menus with labels, or the start of them."""
        for box in (label["component"] for label in form.result.modal["components"]):
            key, options = box["custom_id"], box.get("options")
            if options and key in answers:
                wanted = answers[key] if isinstance(answers[key], list) else [answers[key]]
                answers[key] = [_option(options, str(each)) for each in wanted]
        return await self.submit(form, **answers)

    async def task(self, seen, label, **answers):
        """Pick from Do…, fill in its form if it has one, and confirm if it asks."""
        seen = await self.choose(seen, "task", label)
        seen = await self.fill(seen, **answers) if seen.result.modal else seen
        return await self.tap(seen, "Confirm") if "Confirm" in seen.labels else seen

    async def details(self, seen):
        """All that a card says, with what it had no room for."""
        return await self.tap(seen, "Details") if "Details" in seen.labels else seen

    async def end_encounter(self, seen):
        sure = await self.tap(seen, "End encounter")
        return await self.tap(sure, sure.labels[0])

    async def start_encounter(self, screen, kind="physical", **answers):
        seen = await self.tap(screen, "Start encounter")
        if not seen.result.modal:
            return seen
        has_kinds = games()[(await self.world.state()).game].kinds
        return await self.fill(seen, **({"kind": kind} if has_kinds else {}), **answers)

    async def suggestions(self, command, option, typed="", **filled):
        found = await self.actor.autocomplete(self.place, command, option, typed, **filled)
        return [choice["value"] for choice in found]

    async def every_suggestion(self, name):
        """All that autocomplete offers at this table, also when asked about the named character."""
        asked = {}
        for command in self.world.commands((await self.world.state()).game):
            names = {each.name for each in command.parameters}
            for option in (each for each in command.parameters if each.autocomplete):
                others = sorted(names & {"who", "npc", "character", "target"} - {option.name})
                for filled in ((), tuple(others)):
                    # Many options share one function, which needs asking only once.
                    key = completer_of(command, option.name), filled
                    asked[key] = command.qualified_name, option.name, dict.fromkeys(filled, name)
        offered = []
        for command, option, filled in asked.values():
            offered += await self.suggestions(command, option, **filled)
        return offered

    def sees(self, at=None):
        # simcord announces even a private thread in its parent channel. Discord doesn't.
        history = (at or self.place).history(viewer=self.actor)
        return Seen([each for each in history if each.type != discord.MessageType.thread_created])

    def _channel(self, message):
        return self.world.channels[message.channel.id]

    async def watch(self, channel, action):
        before = self.world.env.backend.snowflake()
        mark = self.world.mark
        refusals = REFUSALS.count
        result = await action
        assert result.acknowledged or self.world.expects_silence, "the interaction went unanswered"
        redrawn = result.response.id if result.response else None
        env = self.world.env
        new = messages(env, channel.id, self.id, lambda key: key > before or key == redrawn)
        new[:0] = self.world.cards_edited(channel, mark, before)
        seen = Seen(new, result, is_refusal=REFUSALS.count > refusals)
        # The trial on the player's copy passed, and a secret then stood in the way.
        assert "can't be done just now" not in seen, "a refusal depended on a secret"
        # simcord lets through what Discord would refuse.
        assert not result.modal or 1 <= len(result.modal["components"]) <= 5
        for label in result.modal["components"] if result.modal else []:
            box = label["component"]
            assert not (box.get("required", True) and box.get("min_values") == 0), box["custom_id"]
            assert len(box.get("value", "")) <= box.get("max_length", 0) <= 4000, box["custom_id"]
        for item in (item for message in seen.messages for item in components(message)):
            assert ids.parse(item.custom_id).action in self.world.env.bot.taps, item.custom_id
        for message in seen.messages:
            pager = Seen([message]).labels.count("More ▶")
            is_short = len(components(message)) - pager <= 3
            assert message.flags.ephemeral or is_short, Seen([message]).labels
        return seen


class World:
    def __init__(self, env, database_url, dice):
        self.env, self.database_url, self.dice = env, database_url, dice
        self.guild = env.create_guild()
        self.channels = {}
        self.channel = self.new_channel("play")
        self.gm, self.mara, self.otis = map(self.newcomer, ("gm", "mara", "otis"))
        self.options = {}
        """For `create_bot`, at every restart."""
        self.expected_errors = 0
        self.expects_silence = False
        self.has_threads = True

    def newcomer(self, name, **options):
        return Person(self, self.guild.add_member(self.env.create_user(name), **options))

    def new_channel(self, name, **options):
        channel = self.guild.create_text_channel(name, **options)
        return self.channels.setdefault(channel.id, channel)

    async def new_thread(self, parent=None, *, forum=False):
        parent = self.guild.create_forum_channel("forum") if forum else parent or self.channel
        await self.env.settle()
        options = {"content": "A post"} if forum else {"type": discord.ChannelType.public_thread}
        await self.env.bot.get_channel(parent.id).create_thread(name="side", **options)
        await self.env.settle()
        return self.channels.setdefault(parent.threads[-1].id, parent.threads[-1])

    async def thread(self, name, *members, parent=None):
        """With members, a private thread that the first of them made."""
        parent, backend = parent or self.channel, self.env.backend
        kind = discord.ChannelType.private_thread if members else discord.ChannelType.public_thread
        made = backend.create_thread(parent.id, name, (*members, self.gm)[0].id, type=kind.value)
        for user in (*members, self.gm, backend.bot_user):
            backend.add_thread_member(made.id, user.id)
        await self.env.settle()
        return self.channels.setdefault(made.id, next(t for t in parent.threads if t.id == made.id))

    def commands(self, game):
        """The slash commands that a server gets with a table of that game."""
        bot = self.env.bot
        of_games = dict(bot.command_sync.of_games)
        del of_games[games()[game].package]
        others = [command for some in of_games.values() for command in some]
        found = [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
        return [each for each in found if (each.root_parent or each) not in others]

    async def add_every_game(self):
        """To this server's commands, though it has no table of them."""
        admin = self.moderator(manage_guild=True)
        await admin.choose(await admin.do("server"), "games", *GAME_TITLES)

    async def shut_out(self, who, channel):
        """Take View Channel from a person, or from a role."""
        kind = OverwriteType.ROLE if isinstance(who, RoleHandle) else OverwriteType.MEMBER
        deny = discord.Permissions(view_channel=True).value
        self.env.backend.set_overwrite(channel.id, Overwrite(who.id, kind, allow=0, deny=deny))
        await self.env.settle()

    async def remove_from(self, thread, person):
        self.env.backend.remove_thread_member(thread.id, person.id)
        await self.env.settle()

    def moderator(self, **permissions):
        role = self.guild.create_role("mods", permissions=discord.Permissions(**permissions))
        return self.newcomer("mod", roles=[role])

    async def purge(self, messages):
        ids = [each.id for each in messages]
        self.env.backend.bulk_delete_messages(messages[0].channel.id, ids)
        await self.env.settle()

    async def delete_message(self, message):
        self.env.backend.delete_message(message.channel.id, message.id)
        await self.env.settle()

    async def delete(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def fall(self, person, name, powers="Ash, Wax, Ink, Tar, Oil", **options):
        self.dice.will_roll(18, 14, 12, 6, 2)
        return await person.do("subsume fall", name=name, powers=powers, **options)

    async def check(self, person, die, **options):
        self.dice.will_roll(die)
        return await person.do("subsume check", **(options or {"why": "tries"}))

    async def restart(self, *, scripted=True, **options):
        await self.env.bot.close()
        options = {"dice": self.dice if scripted else None, "backups": 0} | self.options | options
        await self.env.restart_bot(create_bot(self.database_url, **options))

    async def wait(self, seconds, at=None):
        """Let time pass. Returns what the bot posted meanwhile, after any card that it added to."""
        at, before, mark = at or self.channel, self.last_id, self.mark
        await self.env.advance_time(seconds)
        new = messages(self.env, at.id, None, lambda key: key > before)
        return Seen([*self.cards_edited(at, mark, before), *new])

    def cards_edited(self, channel, mark, before):
        """The older cards there that a move has been added to since `mark`."""
        start = f"/channels/{channel.id}/messages/"
        paths = [each.path for each in self.env.http_requests[mark:] if each.method == "PATCH"]
        keys = {int(path.rpartition("/")[2]) for path in paths if start in path}
        if not keys:
            return []
        of_moves = {k for k, text in footers(self.env, channel.id).items() if _MOVE.search(text)}
        return messages(self.env, channel.id, None, lambda k: k < before and k in keys & of_moves)

    async def off_for(self, seconds):
        """A quick way through months, since a running bot wakes every hour."""
        scripted = self.env.bot.services.scripted is not None
        await self.env.bot.close()
        await self.env.advance_time(seconds)
        await self.restart(scripted=scripted)

    async def together(self, *actions):
        assert self.has_threads, "mark this test as concurrent"
        results = await burst(self.env, *actions)
        assert all(result.acknowledged for result in results)
        return results

    async def state(self, at=None):
        here = (at or self.channel).id
        parent = getattr(self.env.bot.get_channel(here), "parent_id", None)
        call = Call(
            Caller(), Where(here, parent=parent), 0, rights_in=lambda _channel: Rights(read=True)
        )
        async with self.env.bot.services.database.reading() as db:
            return (await load(db, call)).table

    async def imported(self, content, at):
        """The GM imports a table, and both players take their seats."""
        seen = await self.gm.confirm("table import", file=("x.json", content), at=at)
        for player in (self.mara, self.otis):
            await player.tap(seen, "Take my seat")
        return (await self.state(at)).model_copy(update={"vouched": []})

    async def sql(self, statement):
        file = getattr(self.env.bot.services.database.backend, "file", None)
        if file and statement.startswith("SELECT"):
            # Some tests ask after every move, and this needs no engine or thread.
            with closing(sqlite3.connect(file)) as connection:
                return connection.execute(statement).fetchall()
        async with self.env.bot.services.database.backend.exclusive() as connection:
            result = await connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    async def everything_stored(self):
        """Every row, and on SQLite the files themselves, where deleted text could linger."""
        rows = [await self.sql(f"SELECT * FROM {name}") for name in metadata.tables]
        file = getattr(self.env.bot.services.database.backend, "file", None)
        raw = [each.read_bytes() for each in file.parent.glob(f"{file.name}*")] if file else []
        return str(rows) + str(raw)

    async def tokens(self, at=None):
        lines = (await self.gm.do("tokens show", at=at)).lines
        counts = (line.partition(" (")[0].rpartition(" ") for line in lines if line != "Shared")
        return {name: int(count) for name, _space, count in counts}

    def posts(self, at=None):
        history = (at or self.channel).history()
        return [each for each in history if each.webhook_id and not each.interaction_metadata]

    def board(self, at=None):
        channel = (at or self.channel).id
        found = footers(self.env, channel)
        boards = {key for key, footer in found.items() if footer.split(" · ")[0] in GAME_TITLES}
        (board,) = messages(self.env, channel, None, boards.__contains__)
        return Seen([board])

    def pinged(self, since=0):
        """Everyone whom Discord would have notified, in order."""
        return [int(user) for body in self.sent(since) for user in _notified(body)]

    def pinged_in(self, channel, since=0):
        """Those pinged by the messages that the bot has sent there since `self.last_id`."""
        texts = [each.content for each in channel.history() if each.id > since]
        return [int(user) for text in texts for user in re.findall(r"(?<!\\)<@(\d+)>", text)]

    @property
    def last_id(self):
        return self.env.backend.snowflake()

    def sent(self, since=0):
        posts = [each for each in self.env.http_requests[since:] if each.method == "POST"]
        bodies = [each.json for each in posts if each.json and each.json.get("type") != 7]
        return [body.get("data", body) for body in bodies]

    @property
    def mark(self):
        return len(self.env.http_requests)


def _as_it_came(box):
    if box["type"] == discord.ComponentType.text_input.value:
        return box.get("value", "")
    if box["type"] == discord.ComponentType.checkbox.value:
        return box.get("default", False)
    return [each["value"] for each in box.get("options", []) if each.get("default")] or None


def _option(options, label):
    found = [each for each in options if each["label"].startswith(label)]
    assert found, f"no {label} among {[each['label'] for each in options]}"
    return min(found, key=lambda each: len(each["label"]))["value"]


def _notified(body):
    if not body.get("content"):
        return []
    allowed = body["allowed_mentions"]
    assert not allowed.get("parse"), "a message allowed every mention"
    return [user for user in allowed.get("users", []) if f"<@{user}>" in body["content"]]


async def run(person, steps):
    for command, options in steps:
        seen = await person.do(command, **options)
        assert seen.messages and seen.succeeded, seen
        if "Confirm" in seen.labels:
            await person.tap(seen, "Confirm")
