"""Tables, characters, undo, secrets and files, in every game."""

import json
import re
from pathlib import Path

from bot.core import growth
from bot.core.storage import formats, whole_tables
from bot.rules import characters
from bot.rules.cards import tag
from bot.rules.game import games
from bot.rules.model import NAME_LIMIT
from bot.ui.markdown import escape
from tests.world import HOUR, run

ROOT = Path(__file__).parents[2]


def long(number):
    """Any two differ by more than a slip."""
    letters = "".join(chr(97 + int(d)) for d in f"{number:03}")
    return f"{'*_' * NAME_LIMIT}"[: NAME_LIMIT - 9] + "".join(each * 3 for each in letters)


async def join_form(person):
    board = await person.do("status")
    board = await person.tap(board, "More…") if "More…" in board.labels else board
    return await person.tap(board, "Join")


async def test_state_round_trips_and_undo_restores_every_step(seated, key, sample):
    steps = [
        (seated.mara, sample.ROLL),
        (seated.gm, ("encounter start", {})),
        (seated.gm, ("harm", {"who": "Otis", "amount": 1, "track": sample.TRACK})),
        (seated.gm, ("encounter skip", {"who": "Otis"})),
        (seated.mara, sample.ROLL),
        (seated.gm, ("heal", {"who": "Otis", "amount": 1})),
        (seated.gm, ("encounter end", {})),
    ]
    await run(seated.mara, [sample.ROLL])  # No undo makes a played sheet a draft again.
    states = [await seated.state()]
    for person, step in steps:
        await run(person, [step])
        state = await seated.state()
        assert whole_tables.load_table(key, whole_tables.dump_table(state), formats.FORMAT) == state
        if growth.is_a_change(states[-1].model_dump_json(), state.model_dump_json()):
            states.append(state)
    for earlier in reversed(states[:-1]):
        await seated.gm.confirm("undo")
        restored = await seated.state()
        assert not growth.is_a_change(restored.model_dump_json(), earlier.model_dump_json())


async def test_a_roll_shows_its_chance_and_a_refusal_changes_nothing(seated, sample):
    command, options = sample.ROLL
    assert "% chance" in await seated.mara.do(command, **options)
    before, log = await seated.state(), (await seated.gm.do("log")).text
    for command, options in (
        sample.REFUSED,
        *sample.player("otis")[:1],
        *sample.hidden("X", "Y")[:1],
    ):
        assert (await seated.mara.do(command, **options)).is_refusal
    assert (await seated.state(), (await seated.gm.do("log")).text) == (before, log)


async def test_the_buttons_that_every_game_has_lead_somewhere(seated, key):
    mara = seated.mara
    assert (await mara.tap(await mara.do("character list"), "Join")).result.modal
    assert "Mara Vane" in await mara.submit(
        await mara.tap(await mara.do("sheet"), "Edit"), name="Mara Vane"
    )
    await seated.gm.do("encounter start")
    await seated.gm.do("encounter skip", who="Otis")
    card = await mara.tap(seated.board(), "Take turn")
    assert card.private and "turn is done" in await mara.tap(card, "Done")
    assert seated.board().title.endswith(" 2") and (await mara.do("help", topic=key)).title


async def test_a_new_character_is_shown_how_to_roll(seated, sample):
    command, options = sample.player("Kit")[0]
    kit = seated.newcomer("kit")
    card = await kit.do(command, **options)
    opened = await kit.tap(card, card.labels[0])
    assert card.labels[0] != "Sheet" and (opened.result.modal or opened.card.components)


async def test_the_gm_runs_a_scene_by_taps_and_is_told_when_it_is_won(seated, key, sample):
    gm, mara, screen_label = seated.gm, seated.mara, f"{games()[key].gm}…"
    await run(gm, sample.hidden("Ogre", "Club")[:1])
    await gm.do("character edit", character="Ogre", hidden=False)
    assert (await gm.do("sheet")).title == "Ogre", "a GM's only character needs no naming"
    board = await gm.do("status")
    (await mara.tap(board, screen_label)).refused("Only the")
    screen = await gm.choose(await gm.tap(board, screen_label), "opponents", "Ogre")
    assert "Against Ogre" in await gm.start_encounter(screen)
    kit, (command, options) = seated.newcomer("kit"), sample.player("Kit")[0]
    assert "Kit joins" in await kit.tap(await kit.do(command, **options), "Enter the encounter")
    await gm.do("encounter remove", who="Kit")
    assert "Kit joins" in await gm.choose(await gm.tap(seated.board(), screen_label), "who", "Kit")
    harming = await gm.choose(await gm.tap(seated.board(), screen_label), "whom", "Ogre")
    track = tag(sample.TRACK.title() if sample.TRACK.islower() else sample.TRACK)
    menu = "rules" if "1 damage" in harming else track
    assert "Ogre takes 1 damage" in await gm.choose(harming, menu, "1 ")
    mark = seated.mark
    blow = await gm.do("harm", who="Ogre", amount=100, track=sample.TRACK)
    assert gm.id in seated.pinged(mark) and "End the encounter?" in await gm.do("inbox")
    assert "No opponent is left standing." in seated.board()
    assert "ends" in await gm.end_encounter(blow)
    assert "Ogre joins" in await gm.tap(await gm.do("encounter start"), "Add Ogre")


async def test_a_refused_join_form_comes_back_as_it_was_filled_in(seated):
    kit = seated.newcomer("kit")
    form = await join_form(kit)
    boxes = [each["component"] for each in form.result.modal["components"]]
    typed = {box["custom_id"]: "2" for box in boxes if "style" in box} | {"name": "Otis"}
    refusal = await kit.submit(form, **typed)
    assert refusal.is_refusal
    again = (await kit.tap(refusal, "Fix it")).result.modal["components"]
    boxes = [each["component"] for each in again]
    assert {box["custom_id"]: box["value"] for box in boxes if "style" in box} == typed
    await seated.restart(scripted=False)
    (await kit.tap(refusal, "Fix it")).refused("Open it again")


async def test_the_largest_table_fits_discord(seated, sample):
    names = [long(number) for number in range(100, 100 + characters.IN_PLAY_LIMIT - 2)]
    for name in names:
        person = seated.newcomer(name[-3:])
        await run(person, sample.largest(name, long) if name is names[-1] else sample.player(name))
    await seated.gm.do("encounter start", name=long(0))
    assert (await person.do("character edit")).result.modal
    assert (await person.tap(seated.board(), "Take turn")).messages
    views = [seated.board(), *[await person.do(each) for each in ("sheet", "tokens show", "log")]]
    for page in views:
        text = page.text
        while "More ▶" in page.labels:
            page = await person.tap(page, "More ▶")
            text += page.text
        assert escape(names[-1]) in text or text.startswith("Tokens\nNobody")


async def test_secrets_stay_secret(seated, sample):
    gm, mara = seated.gm, seated.mara
    await run(gm, sample.hidden("Zorblat", "Quagmire"))
    await gm.do("encounter start", opponents="Zorblat")
    await gm.do("harm", who="Zorblat", amount=1, track=sample.TRACK)
    await mara.do(sample.ROLL[0], **sample.ROLL[1])
    for who in ("Mara", "Otis", "Zorblat"):
        await gm.do("encounter skip", who=who)
    await gm.confirm("undo")
    for command in ("status", "tokens show", "character list", "log", "undo", "turn take"):
        await mara.do(command)
    await mara.do("sheet", who="Zorblot")
    export = await (await mara.do("table export")).card.attachments[0].read()
    offered = await mara.every_suggestion("Zorblat")
    assert not re.search("Zorblat|Quagmire", f"{mara.sees().text} {export} {offered}", re.I)
    assert "Quagmire" in gm.sees()
    secret_dice = await seated.sql("SELECT dice FROM journal WHERE audience != 'table'")
    assert secret_dice and all(json.loads(dice or "[]") == [] for (dice,) in secret_dice)


async def test_export_then_import_gives_an_equal_table_and_character(seated, sample):
    gm, other = seated.gm, seated.new_channel("other")
    await run(gm, sample.hidden("Zorblat", "Quagmire"))
    await gm.do("encounter start", opponents="Zorblat")
    await gm.do("harm", who="Mara", amount=1, track=sample.TRACK)
    await seated.mara.do(sample.ROLL[0], **sample.ROLL[1])

    async def file_of(person, command, **options):
        return "x.json", await (await person.do(command, **options)).card.attachments[0].read()

    file = await file_of(gm, "table export")
    original, copy = await seated.state(), await seated.imported(file[1], other)
    for placed in (
        original.encounter,
        *(a.place for a in original.asked.values() if not a.for_silence),
    ):
        placed.channel = other.id
    assert copy == original
    again = json.loads((await file_of(gm, "table export", at=other))[1])
    assert again["journal"][:-3] == json.loads(file[1])["journal"]

    await seated.otis.confirm(
        "character import", file=await file_of(seated.mara, "character export"), name="Twin"
    )
    assert (await seated.state()).characters[-1].sheet == original.characters[0].sheet
    third = seated.new_channel("third")
    assert "is imported" in await seated.mara.confirm(
        "table import", file=await file_of(seated.mara, "table export"), at=third
    )


async def test_a_forgotten_player_leaves_nothing_and_a_reminder_still_comes(seated, sample):
    leaver = seated.newcomer("Quillon")
    await run(leaver, sample.largest("Zephyrine", lambda number: f"Kumquat{long(number)[-9:]}"))
    await run(leaver, sample.player("Yodel"))
    await run(leaver, [sample.ROLL])
    await seated.gm.do("encounter start")
    await leaver.confirm("privacy forget")
    assert not re.search(
        f"Quillon|Zephyrine|Kumquat|Yodel|{leaver.id}", await seated.everything_stored()
    )
    assert "Retired" in await seated.gm.do("sheet", who="Forgotten")
    assert "A reminder" in await seated.wait(25 * HOUR)


def test_the_core_names_no_game_and_games_name_no_other(key):
    sources = [path for folder in ("bot", "cogs") for path in (ROOT / folder).rglob("*.py")]
    # The command line checks rulesets, which are freeform's.
    exempt = {"demo", *(["cli.py"] if key in ("freeform", "subsume") else [])}
    exempt |= {"ruleset_examples.py"} if key == "freeform" else set()
    exempt |= {"subsume"} if key == "fate" else set()  # One of its own rules has that name.
    for path in sources:
        ours = {key, "ruleset"} if key == "freeform" else {key}
        if ours.isdisjoint((*path.parts, path.stem)) and not exempt & {*path.parts}:
            assert not re.search(rf"""[."'/]{key}\b""", path.read_text(encoding="utf-8")), path
    assert (ROOT / "docs" / f"{key}.md").is_file()
