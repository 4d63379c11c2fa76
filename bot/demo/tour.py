"""`tablekeep demo --tour`: a story, a called roll, a fight and the book, played and printed."""

import io
import random
import re
import sys

import discord
import simcord

from bot.demo.scene import Scene, table_in_play

_SEED = 7
_MOST_ROUNDS = 8

_PLAYS = [
    ("Rust", "I lay a palm on the chain and let the years in."),
    ("-Boxing", "I swing too early, as ever."),
    ("Door, Climbing", "Over the gate, then."),
    ("Tide*", "I call the harbour up the steps."),
]


async def print_tour() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    dice = random.Random(_SEED)
    async with table_in_play(lambda sides: dice.randint(1, sides)) as scene:
        printer = _Printer(scene)
        printer.catch_up()
        called = next(each for each in scene.channel.history() if "Roll" in _labels(each))
        card = await printer.tap(scene.mara, called, "Roll")
        printer.will_print_again(called)  # The roll is added to the call's own card.
        await printer.tap(scene.mara, card, _labels(card)[0])
        await _fight(scene, printer)
        await printer.run(scene.gm, "encounter end")
        await printer.run(scene.mara, "table transcript")


async def _fight(scene: Scene, printer: "_Printer") -> None:
    for turn in range(2 * _MOST_ROUNDS):
        player = (scene.mara, scene.otis)[turn % 2]
        using, why = _PLAYS[turn % len(_PLAYS)]
        await printer.run(player, "subsume check", using=using, why=why)
        if any("End encounter" in _labels(each) for each in scene.channel.history()):
            return


class _Printer:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._seen: set[int] = set()

    async def run(self, who: simcord.MemberActor, command: str, **options: str) -> discord.Message:
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        print(f"{who.name}> /{command}{typed}")
        result = await who.slash(self._scene.channel, command, **options)
        assert result.response is not None
        self.catch_up(result.response.message)
        return result.response.message

    async def tap(
        self, who: simcord.MemberActor, message: discord.Message, label: str
    ) -> discord.Message:
        print(f"{who.name}> [{label}]")
        result = await who.click(message, label=label)
        answer = result.response.message if result.response else message
        self.catch_up(answer)
        return answer

    def will_print_again(self, message: discord.Message) -> None:
        self._seen.discard(message.id)

    def catch_up(self, *private: discord.Message) -> None:
        new = [
            each for each in (*private, *self._scene.channel.history()) if each.id not in self._seen
        ]
        for message in {each.id: each for each in new}.values():
            self._seen.add(message.id)
            is_post = message.webhook_id and not message.interaction_metadata
            texts = [f"{message.author.name}:" if is_post else "", message.content]
            for embed in message.embeds:
                texts += [embed.author.name or "", embed.title or "", embed.description or ""]
                texts += [f"{field.name}:\n{field.value}" for field in embed.fields]
                texts.append(embed.footer.text or "")
            texts += [f"(attached: {each.filename})" for each in message.attachments]
            texts.append(" ".join(f"[{label}]" for label in _labels(message)))
            for line in self._plain("\n".join(text.strip() for text in texts if text)).splitlines():
                print(f"  │ {line}".rstrip())
            print()

    def _plain(self, markdown: str) -> str:
        for person in (self._scene.gm, self._scene.mara, self._scene.otis):
            markdown = markdown.replace(person.mention, f"@{person.name}")
        return re.sub(r"\\(.)|\*|^-# ", lambda match: match[1] or "", markdown, flags=re.M)


def _labels(message: discord.Message) -> list[str]:
    items = [item for row in message.components for item in getattr(row, "children", [])]
    return [item.label or "" for item in items if isinstance(item, discord.Button)]
