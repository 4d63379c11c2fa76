import pytest

from tests.contract.outsiders import book_of
from tests.world import HOUR, components


@pytest.fixture
async def city(world):
    started = await world.gm.do("table start", game="icons")
    form = await world.mara.tap(started, "Join")
    card = await world.mara.submit(
        form, name="Ember", abilities="Coordination 5, Will 5", powers="Fire Control 6"
    )
    menu = await world.mara.choose(
        await world.mara.tap(card, "Make choices"), "answer0", "Attacking"
    )
    assert "Ember is ready" in await world.mara.choose(menu, "answer0", "Defending")
    await world.otis.do(
        "icons create", name="Titan", strength=6, powers="Growth 3", specialties="Wrestling"
    )
    await world.gm.do(
        "icons create",
        name="Razor",
        prowess=6,
        strength=5,
        willpower=5,
        powers="Strike 7 (Slashing)",
        npc=True,
    )
    return world


async def test_a_fight(city):
    gm, mara, otis, dice = city.gm, city.mara, city.otis, city.dice
    assert (
        "Stamina 8/8 left\n🟩🟩🟩🟩🟩🟩🟩🟩\n🟩🟩🟩 Strength 3/3 left\nDetermination 5"
        in await mara.do("sheet")
    )
    await gm.do("encounter start", name="Bank job", opponents="Razor", first="opponents")
    assert city.board().title == "Bank job · page 1"
    (await mara.do("icons attack", target="Razor")).refused("isn't up yet")

    mark = city.mark
    panel = await gm.choose(await gm.tap(city.board(), "Take turn"), "target", "Ember")
    threat = await gm.tap(panel, "Roll")
    assert city.pinged(mark) == [mara.id, mara.id, otis.id], "to defend, and then to act"
    await city.restart()
    (await otis.tap(threat, "Defend: Ember")).refused("isn't yours")
    dice.will_roll(3, 4)
    defence, second = [await mara.tap(threat, "Defend: Ember") for _ in range(2)]
    assert "Against 6 · 42% chance" in defence
    card = await mara.tap(defence, "Roll")
    assert card.title == "❌ Moderate hit · effect -2"
    assert "Damage 7 - 6 Force Field" in card and "Ember: Stamina 8 → 7" in card
    (await mara.choose(second, "how", "Evade")).refused("Nothing is waiting")

    dice.will_roll(2, 2)
    card = await mara.tap(await mara.tap(city.board(), "Take turn"), "Roll")
    assert card.title == "✅ Moderate success · effect 2" and "Razor: Stamina 10 → 4" in card
    panel = await otis.choose(await otis.tap(city.board(), "Take turn"), "deed", "Growth")
    assert "Strength 6 → 7" in await otis.tap(panel, "Switch it")
    assert "Page 2 begins." in await otis.do("turn done")

    await gm.do("icons attack", target="Titan", using="strike", character="Razor")
    dice.will_roll(6, 1)
    assert "Avoided" in await otis.do("icons defend", how="evade")
    await gm.do("turn done")
    dice.will_roll(1, 1)
    card = await otis.do(
        "icons attack", target="Razor", determined="moderate", aspect="Never quits"
    )
    assert "Titan: Determination 5 → 3" in card and "Razor: Removed from the scene." in card
    assert "Back in the scene" not in await gm.do("icons overrule", outcome="failure")
    assert "Stamina 4/10 left" in city.board()
    await gm.do("encounter end")
    assert "Ember: Stamina 7 → 8" in await gm.do("icons chapter")
    assert "Titan: Determination 3 → 5" in await gm.do("icons issue")


async def test_a_defence_waits_a_day(city):
    await city.gm.do("icons use", power="strike", target="Titan", character="Razor")
    city.dice.will_roll(6, 1)
    assert "Avoided" in await city.wait(24 * HOUR + 60)


async def test_aspects_determination_and_the_gms_tools(city):
    gm, mara = city.gm, city.mara
    await mara.do("icons aspect", kind="challenge", text="Hot temper")
    assert await gm.suggestions("icons compel", "trouble", who="Ember") == ["Hot temper"]
    offer = await gm.do("icons compel", who="Ember", trouble="Hot temper")
    assert "Determination 5 → 6" in await mara.tap(offer, "Accept")
    assert "6 → 5" in await mara.do("icons determination", use="retcon", detail="I know the guard")
    (await mara.do("tokens spend", amount=6)).refused("has 5")
    await gm.do("icons effect", who="Titan", name="dying")
    assert "Titan: Strength 6 → 5" in await gm.do("icons pages", count=1)
    assert "Titan is stable." in await mara.do("icons aid", target="Titan")


async def test_generating_a_hero_by_menus_and_looking_powers_up(world):
    await world.add_every_game()
    assert "counts as two" in await world.mara.do("icons power", name="teleport")
    assert "Fire Control" in await world.mara.suggestions("icons power", "name", "fire")
    await world.restart(scripted=False)
    await world.gm.do("table start", game="icons")
    assert "Origin" in await world.mara.do("icons generate", name="Chance")
    card = await world.mara.do("icons choices")
    for _ in range(40):
        if "is ready" in card:
            break
        card = await world.mara.choose(card, "answer0", components(card.card)[0].options[0].label)
    assert "Chance is ready" in card and "Specialties" in card


async def test_a_panel_draws_with_nobody_to_aim_at_and_more_deeds_than_a_menu_holds(world):
    spells = "Blast, Strike, Binding, Blinding, Growth, Aura, Healing, ESP, Phasing, Telepathy"
    own = "Paralysis Affliction Density Shrinking Stretching Swinging Aquatic Illusion Possession"
    powers = [f"Wizardry 3 (Gadgets, {spells}, Chameleon, Burrowing)", "Life Drain 2"]
    powers += ["Mental Blast 2", *(f"{name} 2" for name in own.split())]
    await world.gm.do("table start", game="icons")
    await world.mara.do("icons create", name="Kit", powers=", ".join(powers))
    await world.gm.do("encounter start")
    assert "Kit's panel" in await world.mara.tap(world.board(), "Take turn")


async def test_the_panel_attacks_with_tentacles(city):
    await city.mara.do("icons create", name="Squid", powers="Extra Body Parts 7 (Tentacles)")
    await city.gm.do("encounter start", opponents="Razor")
    panel = await city.mara.tap(city.board(), "Take turn")
    city.dice.will_roll(4, 1)
    assert "Razor: Stamina 10 → 3" in await city.mara.tap(panel, "Roll")


async def test_suggestions_keep_a_typed_level_and_an_ability_is_given_once(world):
    started, mara = await world.gm.do("table start", game="icons"), world.mara
    assert await mara.suggestions("icons create", "powers", "Blast 3, Flight 5") == [
        "Blast 3, Flight 5"
    ]
    assert "Flight" in await mara.suggestions("icons create", "powers", "fli")
    assert "Acrobatics" in await mara.suggestions("icons create", "specialties", "acro")
    form = await mara.tap(started, "Join")
    (await mara.submit(form, name="Mara", abilities="Str 5, Strength 7")).refused("twice")


async def test_a_test_and_determination_by_taps(city):
    gm, otis, dice = city.gm, city.otis, city.dice
    card = await otis.choose(await otis.tap(await otis.do("sheet"), "Test…"), "ability", "Strength")
    card = await otis.choose(await otis.choose(card, "difficulty", "Difficulty 7"), "effort", "W")
    assert card.lines == ["Against 7 · 58% chance", "+6 Strength · +1 Wrestling"]
    dice.will_roll(1, 2)
    rolled = await otis.tap(await otis.choose(card, "effort", "Spend for a moderate"), "Roll")
    assert "Moderate success" in rolled and "Titan: Determination 5 → 4" in rolled

    await gm.do("encounter start", opponents="Razor", first="opponents")
    threat = await gm.do("icons attack", target="Titan", using="strike")
    assert "Spend for" not in await gm.tap(threat, "Defend: Titan")
    defence = await otis.choose(
        await otis.tap(threat, "Defend: Titan"), "effort", "Spend for a mod"
    )
    assert "Costs 1 Determination" in defence
    dice.will_roll(3, 3)
    assert "Avoided" in await otis.tap(defence, "Roll")
    await gm.do("turn done")
    panel = await otis.choose(await otis.tap(city.board(), "Take turn"), "effort", "Wrestling")
    dice.will_roll(4, 2)
    blow = await otis.choose(panel, "target", "Razor")
    blow = await otis.tap(blow, "Roll")
    assert "+1 Wrestling" in blow and "Hit with Strength 6" in blow


async def test_a_rolled_heros_choices_can_be_left_to_the_dice(world):
    await world.restart(scripted=False)
    started, mara = await world.gm.do("table start", game="icons"), world.mara
    (await mara.do("icons create", name="Mara", powers="Fly 4")).refused("Did you mean Flight")
    hero = await mara.submit(await mara.tap(started, "Join"), name="Mara")
    ready = await mara.tap(await mara.tap(hero, "Make choices"), "Roll the rest")
    assert "Mara is ready" in ready and ready.labels[0] == "Test…"


async def test_the_board_says_dead_with_no_number(city):
    await city.gm.do("encounter start", opponents="Razor")
    await city.gm.do("harm", who="Razor", amount=5, track="Strength")
    await city.gm.do("harm", who="Titan", amount=100, track="Strength")
    assert city.board().field("✕ Titan")[-1].endswith("dead")
    assert city.board().field("✕ Out") == ["Razor"]


async def test_a_hidden_villain_tests_twice_from_one_private_card(city):
    await city.gm.do("icons create", name="Shade", hidden=True)
    card = await city.gm.do("sheet", who="Shade")
    for _ in range(2):
        city.dice.will_roll(3, 3)
        card = await city.gm.tap(await city.gm.tap(card, "Test…"), "Roll")
        assert card.private and "Moderate success" in card


async def test_a_secret_roll_can_be_overruled_only_in_secret(city):
    called = await city.gm.do("call", who="Ember", what="Awareness", secret=True)
    city.dice.will_roll(1, 6)
    await city.mara.tap(await city.mara.tap(called, "Roll"), "Roll")
    assert (await city.gm.do("icons overrule", outcome="major")).private
    assert (await city.gm.do("icons overrule", outcome="failure")).private


async def test_a_call_counts_a_test_as_it_was_last_overruled(city):
    called = await city.gm.do("call", who="everyone", what="Awareness", difficulty=3)
    city.dice.will_roll(1, 6)
    assert "Failure" in await city.mara.tap(await city.mara.tap(called, "Roll"), "Roll")
    await city.gm.do("icons overrule", outcome="failure")
    await city.gm.do("icons overrule", outcome="major")
    city.dice.will_roll(1, 6)
    await city.otis.tap(await city.otis.tap(called, "Roll"), "Roll")
    assert "1 succeeded and 1 failed" in city.gm.sees()


async def test_an_adapting_villain_takes_a_hit_by_its_button(city):
    gm = city.gm
    await gm.do("icons create", name="Mimic", powers="Material Duplication 3", npc=True)
    await gm.do("icons use", power="Material Duplication", option="adapt", character="Mimic")
    city.dice.will_roll(1, 1)
    hit = await city.otis.do("icons attack", target="Mimic", using="throwing", damage=2)
    assert "becomes what hit them" in hit
    assert "Damage 2" in await gm.tap(hit, "Take the hit instead")


@pytest.mark.parametrize("answer", ["Hold on, for 1 Determination", "Let go"])
async def test_a_page_kills_no_hero_before_their_player_has_been_asked(world, answer):
    gm, mara = world.gm, world.mara
    await gm.do("table start", game="icons")
    await mara.do("icons create", name="Chance", strength=1)
    await world.otis.do("icons create", name="Ember")
    await gm.do("encounter start")
    mark = world.mark
    await gm.do("icons effect", who="Chance", name="dying")
    assert mara.id in world.pinged(mark) and "Chance is dying" in mara.sees()
    await world.otis.do("turn done")
    assert (await world.state()).encounter.round == 1
    await mara.tap(mara.sees(), answer)
    state = await world.state()
    is_dead = bool(state.characters[0].sheet.effect("dead"))
    assert state.encounter.round == 2 and is_dead == (answer == "Let go")
    assert ("Chance died." in await book_of(mara, contents="story")) == is_dead


async def test_a_new_issue_fills_the_pool_and_a_books_chapter_offers_the_rest(world):
    gm = world.gm
    await gm.do("table start", game="icons")
    await world.mara.do("icons create", name="Chance", specialties="Leadership Expert")
    await gm.do("icons issue")
    assert (await world.state()).team == 2
    await gm.do("harm", who="Chance", amount=2, track="Stamina")
    form = await gm.tap(await gm.do("chapter start", title="Two"), "Rest for a new chapter…")
    await gm.submit(form)
    assert (await world.state()).characters[0].sheet.damage == 0


async def test_a_hero_with_no_seat_or_points_can_hold_on_from_the_teams_pool(world):
    gm, mara = world.gm, world.mara
    await gm.do("table start", game="icons")
    await mara.do("icons create", name="Chance", strength=1)
    await world.otis.do("icons create", name="Ember")
    for _point in range(6):
        await mara.do("icons determination", use="donate")
    await gm.do("encounter start")
    await gm.do("encounter remove", who="Chance")
    await gm.do("icons effect", who="Chance", name="dying")
    await world.otis.do("turn done")
    await mara.tap(mara.sees(), "Hold on, for 1 Determination")
    state = await world.state()
    assert state.team == 5 and not state.characters[0].sheet.effect("dead")
