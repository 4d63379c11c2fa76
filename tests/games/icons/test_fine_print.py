"""Clauses of the chapter that matter only in some uses of a power."""

import pytest

from bot.games.icons import (
    actions,
    buying,
    deeds,
    defending,
    determination,
    levels,
    phasing,
    timeline,
)
from bot.games.icons.declaring import Aim
from bot.games.icons.rolling import Effort
from bot.rules import encounters
from tests.games.icons.conftest import faces
from tests.playtest import ANN, BEN, GM, read


def stunt(game, parent, power):
    game.do(ANN, determination.spend, "stunt", power, parent)


def offered(game, power):
    found = deeds.offered(game.table, game.act(ANN), game["Ann"])
    return {each.value.key for each in found if each.label.startswith(power)}


@pytest.mark.parametrize(
    ("power", "typed", "begin", "end"),
    [
        ("Affliction", "Affliction", "afflict", "remove"),
        ("Time Control", "Time Control (Suspension)", "seize", "release"),
    ],
)
def test_what_a_stunt_inflicted_can_be_taken_back(game, power, typed, begin, end):
    game.hero("Telepathy 6")
    game.villain()
    stunt(game, "Telepathy", typed)
    game.use(power, 0, target="Foe", option=begin)
    game.do(GM, timeline.effect, "Ann", "Telepathy", level=0)
    assert game.states() and offered(game, power) == set()
    game.do(GM, timeline.effect, "Ann", "Telepathy limited 0", remove=True)
    assert offered(game, power) == {end}
    game.refuses("stunt is spent", ANN, actions.use, power, Aim("Foe", begin))
    game.use(power, target="Foe", option=end)
    assert (game.states(), offered(game, power)) == ([], set())


def test_a_stunted_merger_lasts_as_long_as_its_possession(game):
    game.hero("Possession 6")
    game.villain()
    game.villain(name="Thug")
    stunt(game, "Possession", "Possession (Merger)")
    game.use("Possession", 0, target="Foe")
    game.refuses("has merged", GM, actions.attack, Aim("Ann"), who="Thug")
    game.use("Possession", target="Foe", option="release")
    game.attack("bashing", target="Ann", who="Thug")
    assert len(game.table.threats) == 1


@pytest.mark.parametrize("how", ["halved", "stolen", "copied"])
def test_supersenses_give_one_pick_for_each_level_that_works(game, how):
    senses = f"Supersenses 4 ({', '.join(['Enhanced Vision'] * 4)})"
    if how == "halved":
        game.hero(senses)
        game.do(GM, timeline.effect, "Ann", "Supersenses", level=2)
    else:
        power = "Power Theft" if how == "stolen" else "Power Duplication"
        game.hero(f"{power} 2")
        game.villain(senses)
        game.use(power, 0, target="Foe")
    assert game.use("Supersenses", 0, option="notice", difficulty=3).summary.startswith("Effort 5")


@pytest.mark.parametrize(
    "typed", ["Life Support 4 (Cold, Breathing, Radiation, Vacuum)", "Life Support 10"]
)
def test_life_support_below_four_is_not_enough_for_deep_space(game, typed):
    game.hero(typed)
    assert offered(game, "Life Support") == {"space"}
    game.do(GM, timeline.effect, "Ann", "Life Support", level=3)
    assert offered(game, "Life Support") == set()


@pytest.mark.parametrize(("hours", "spent", "lost"), [(23, 1, 2), (24, 0, 1), (48, 0, 0)])
def test_hours_of_rest_add_up_to_days(game, hours, spent, lost):
    game.hero("Healing 1")
    game.hero("Regeneration 7", name="Ben", user=BEN)
    ben = game["Ben"].sheet
    ben.damage, ben.lost_strength = 3, 2
    for _ in range(2):
        game.use("Healing", target="Ben", option="heal")
    game.do(GM, timeline.chapter, hours)
    game["Ben"].sheet.damage = 1
    game.use("Healing", target="Ben", option="heal")
    assert (5 - game["Ann"].sheet.determination, game["Ben"].sheet.lost_strength) == (spent, lost)


def test_reflection_meets_the_attacking_ability_without_a_bonus_for_size(game):
    game.hero("Shrinking 7", prowess=4)
    game.villain("Reflection 4")
    game.use("Shrinking")
    said = read(game.attack("bashing", -4, 0))
    assert "Foe: Reflection: 4 + 1 - 1 against 4, moderate success" in said
    assert game.damage() == 0


def test_an_astral_form_suspends_only_another(game):
    game.hero("Astral Projection 5, Time Control 5 (Suspension, Time travel)")
    game.hero("Astral Projection 5", name="Ben", user=BEN)
    game.use("Astral Projection")
    game.refuses("can't touch the world", ANN, actions.use, "Time Control", Aim("Ben", "suspend"))
    game.use("Astral Projection", who="Ben")
    game.use("Time Control", target="Ben", option="suspend")
    assert game.states("Ben") == ["suspended"]


def test_a_plain_success_is_all_that_is_paid_for_against_a_drain(game):
    game.hero()
    game.villain("Life Drain 6")
    game["Ann"].sheet.determination = 2
    game.attack("Life Drain", target="Ann", who="Foe")
    game.do(ANN, defending.defend, effort=Effort(follow_ups=True), dice=faces([-1, 1]))
    assert levels.is_out(game["Ann"].sheet)
    assert (game.states("Ann"), game["Ann"].sheet.determination) == ([], 1)


@pytest.mark.parametrize(("block", "is_read"), [(0, True), (1, False)])
def test_a_telepathic_machine_can_block_interface(game, block, is_read):
    game.hero("Interface 6")
    game.villain("Telepathy 5")
    text = " ".join(read(game.use("Interface", 0, 0, block, target="Foe")))
    assert "Effort to block" in text and ("thoughts lie open" in text) == is_read


@pytest.mark.parametrize(("theirs", "effort"), [("Shrinking 3", 3), ("Shrinking 2", 6)])
def test_shrinking_gives_no_bonus_against_a_foe_who_is_small_too(game, theirs, effort):
    game.hero("Shrinking 7")
    game.villain(theirs)
    game.use("Shrinking")
    game.use("Shrinking", who="Foe")
    assert game.attack("bashing", -4).summary == f"Effort {effort - 4} against Evade 3"
    game.attack("bashing", target="Ann", who="Foe")
    defence = game.do(ANN, defending.defend, dice=faces([0]))
    assert defence.summary == f"Effort {effort} against Prowess 3"


def test_only_rest_restores_the_strength_that_a_healer_gave_up(game):
    game.hero("Healing 3")
    game.hero("Healing 8", name="Ben", user=BEN)
    game["Ben"].sheet.lost_strength = 1
    game.use("Healing", -1, target="Ben", option="strength")
    game["Ann"].sheet.lost_strength += 1
    game.use("Healing", target="Ann", option="strength", who="Ben")
    game.refuses("only rest", BEN, actions.use, "Healing", Aim("Ann", "strength"))
    game.do(GM, timeline.chapter, days=7)
    assert game["Ann"].sheet.lost_strength == 0
    game["Ann"].sheet.lost_strength = 1
    game.use("Healing", target="Ann", option="strength", who="Ben")
    assert game["Ann"].sheet.lost_strength == 0


@pytest.mark.parametrize(("pages", "left"), [(None, (4, 2)), (3, (0, 0))])
def test_someone_who_stays_suspended_gets_no_rest(game, pages, left):
    game.hero("Regeneration 7")
    sheet = game["Ann"].sheet
    sheet.damage, sheet.lost_strength = 4, 2
    game.do(GM, timeline.effect, "Ann", "suspended", pages)
    game.do(GM, timeline.chapter, days=2)
    assert (game.damage("Ann"), game["Ann"].sheet.lost_strength) == left


@pytest.mark.parametrize("power", ["Mind Control", "Possession", "Emotion Control"])
def test_a_villain_s_retry_owes_the_player_a_point(game, power):
    game.hero()
    game.villain(f"{power} 6")
    option = "Fear" if power == "Emotion Control" else None
    owed = []
    for _ in range(2):
        tried = game.use(power, target="Ann", option=option, who="Foe")
        owed.append("gains the point" in " ".join(read(tried)))
        game.do(ANN, defending.defend, dice=faces([5]))
    assert owed == [False, True]


def test_a_villain_s_third_healing_owes_a_point(game):
    game.villain("Healing 1")
    game.villain(name="Thug")
    game["Thug"].sheet.damage = 5
    healings = [game.use("Healing", target="Thug", option="heal", who="Foe") for _ in range(3)]
    assert ["gains the point" in " ".join(read(each)) for each in healings] == [False, False, True]


@pytest.mark.parametrize(
    ("origin", "device"), [("Gimmick", True), ("Trained", True), ("Birthright", False)]
)
def test_a_power_that_is_bought_later_is_a_device_if_the_origin_allows_no_other(
    game, origin, device
):
    def spend(table, act):
        return buying.spend_task(table, act, table.characters[0]).move()

    game.hero()
    game["Ann"].sheet.origin = origin
    game["Ann"].sheet.points = 3
    game.do(ANN, spend, fields={"powers": ["Aura 3"]})
    assert [each.device for each in game["Ann"].sheet.powers] == [device]


@pytest.mark.parametrize("state", ["Astral Projection", "Phasing"])
@pytest.mark.parametrize(
    ("power", "aim"), [("Fire Control", Aim(option="create")), ("Burrowing", Aim(difficulty=2))]
)
def test_the_intangible_create_no_element_and_dig_no_tunnel(game, state, power, aim):
    game.hero(f"{state} 5, Fire Control 5 (Creating, Shaping), Burrowing 5")
    game.do(ANN, actions.use, power, aim)
    game.use(state)
    game.refuses("can't touch the world", ANN, actions.use, power, aim)


@pytest.mark.parametrize("order", [1, -1])
def test_an_element_s_better_blast_leaves_their_own_its_explosion(game, order):
    powers = ["Blast 2 (Blasting, Explosion)", "Fire Control 3 (Attacking, Shaping)"]
    game.hero(", ".join(powers[::order]))
    game.villain()
    game.villain(name="Thug")
    game.attack("Blast", 0, 0, target="Foe, Thug")
    assert (game.damage(), game.damage("Thug")) == (2, 2)
    game.attack("Fire Control", 0)
    assert game.damage() == 5


def test_a_power_that_is_given_takes_no_bonus_power_away(game):
    game.hero(
        "Super-Speed 6 (Defending), Extra Legs 7, "
        "Paralysis 4 (Close range), Time Control 6 (Paralysis, Suspension)"
    )
    game.villain()
    assert game.level("dodge") == 6
    assert game.attack("Paralysis", 0).summary == "Effort 4 against Strength 3"


def test_a_gag_stops_a_spell_s_blast_but_not_their_own(game):
    game.hero("Blast 4 (Blasting), Magic 6 (Blast, Flight)", willpower=6)
    game.villain()
    game.do(GM, timeline.effect, "Ann", "gagged")
    game.refuses("free hands", ANN, actions.attack, Aim("Foe"), "Blast (Wizardry: Magic)")
    game.attack("Blast", 0)
    assert game.damage() == 4


def test_each_element_has_its_own_attack(game):
    game.hero("Earth Control 2 (Attacking, Shaping), Fire Control 6 (Attacking, Shaping)")
    game.villain("Resistance 5 (Heat)")
    assert offered(game, "Blast (Earth Control)") == {"blast"}
    game.attack("Earth Control", 0)
    game.use("Earth Control", 0, target="Foe")
    assert game.damage() == 4
    game.attack("Blast", 0)
    assert game.damage() == 5
    game.do(GM, timeline.effect, "Ann", "Earth Control", level=0)
    assert offered(game, "Blast (Earth Control)") == set()


@pytest.mark.parametrize("ward", ["Immunity (Afflictions)", "Resistance 5 (Afflictions)"])
@pytest.mark.parametrize(("roll", "burns"), [(0, (4, 2)), (-1, (0, 0))])
def test_a_touch_whose_power_is_stopped_still_meets_an_aura(game, ward, roll, burns):
    game.hero("Affliction 5, Aura 2")
    game.villain(f"Aura 4, {ward}")
    game.use("Aura")
    game.use("Aura", who="Foe")
    game.attack("Affliction", roll)
    assert ((game.damage("Ann"), game.damage()), game.states()) == (burns, [])


def test_a_waiting_touch_that_a_new_ward_stops_still_meets_an_aura(game):
    game.hero("Aura 5")
    game.villain("Paralysis 4")
    game.use("Aura")
    game.attack("Paralysis", target="Ann", who="Foe")
    stunt(game, "Aura", "Resistance (Paralysis)")
    game.do(ANN, defending.defend, dice=faces([-1]))
    assert (game.damage(), game.states("Ann")) == (5, ["stunt"])


def test_no_touch_meets_the_aura_of_someone_phased(game):
    game.hero()
    game.villain("Aura 4, Phasing 4")
    game.use("Aura", who="Foe")
    game.use("Phasing", who="Foe")
    assert (game.attack("bashing").outcome, game.damage("Ann")) == ("", 0)


def dying_of_poison(game):
    game.do(GM, timeline.effect, "Foe", "dying")
    game.do(GM, timeline.effect, "Foe", "afflicted", level=5)


def test_foresight_betters_a_medic_s_test(game):
    game.hero("Precognition 5")
    game.villain()
    dying_of_poison(game)
    game.do(ANN, timeline.aid, "Foe", dice=faces([0]))
    assert game.states() == ["dying", "afflicted"]
    game.do(ANN, determination.spend, "foresight")
    assert (game.states(), game["Ann"].sheet.determination) == ([], 4)


def test_bad_luck_spoils_a_medic_s_test(game):
    game.hero("Probability Control 3 (Bad)")
    game.villain()
    game.villain(name="Thug")
    dying_of_poison(game)
    game.do(GM, timeline.aid, "Foe", who="Thug", dice=faces([2]))
    assert game.states() == []
    game.do(ANN, determination.spend, "bad luck")
    assert (game.states(), game["Ann"].sheet.luck) == (["dying", "afflicted"], 2)


@pytest.mark.parametrize(("size", "damage"), [(None, 3), ("insect", 3), ("microscopic", 0)])
def test_a_shrinking_ray_of_9_can_make_someone_microscopic(game, size, damage):
    game.hero("Shrinking Ray 9")
    game.villain()
    game.refuses("no option", ANN, actions.use, "Shrinking Ray", Aim("Foe", "atomic"))
    game.use("Shrinking Ray", 0, target="Foe", option=size)
    game.attack("bashing", *([3] if damage else []))
    assert game.damage() == damage
    game.pages(9)
    assert not levels.is_microscopic(game["Foe"].sheet)


def test_the_microscopic_give_aid_only_to_each_other(game):
    game.hero("Shrinking 9")
    game.hero("Shrinking 9", name="Ben", user=BEN)
    game.hero(name="Cy", user=BEN)
    game.villain()
    for who in ("Ann", "Ben"):
        game.use("Shrinking", option="microscopic", who=who)
    for who in ("Ben", "Cy", "Foe"):
        game.do(GM, timeline.effect, who, "dying")
    game.refuses("too small", ANN, timeline.aid, "Cy")
    assert "too small" in " ".join(read(game.do(ANN, timeline.aid, "Foe")))
    game.do(ANN, timeline.aid, "Ben")
    assert [game.states(who) for who in ("Ben", "Cy", "Foe")] == [[], ["dying"], ["dying"]]


@pytest.mark.parametrize(("typed", "damage"), [("Explosion", 1), ("Explosion, Cold", 5)])
def test_a_stunted_extra_keeps_the_power_s_kind_and_element(game, typed, damage):
    game.hero("Blast 5 (Shooting, Fire)")
    game.villain("Resistance 4 (Heat)")
    stunt(game, "Blast", f"Blast ({typed})")
    assert offered(game, "Blast") >= {"shoot"}
    game.attack("Blast", 0)
    assert (game.damage(), game.states("Ann")) == (damage, [])


def test_a_stunted_extra_keeps_the_power_s_other_extras(game):
    game.hero("Super-Speed 7 (Defending), Life Drain 4 (Overfill)")
    game.villain()
    game["Ann"].sheet.determination = 2
    stunt(game, "Super-Speed", "Super-Speed (Surface Speed)")
    assert game.level("dodge") == 7
    stunt(game, "Life Drain", "Life Drain (Close range)")
    game.attack("Life Drain")
    assert game["Ann"].sheet.effect("overfill").level == 4


def test_absorption_s_other_uses_can_be_stunted(game):
    game.hero("Absorption 5 (Fire, Healing)")
    game.villain("Blast 4 (Blasting, Fire)")
    game.attack("Blast", target="Ann", who="Foe")
    stunt(game, "Absorption", "Absorption (Attack)")
    game.do(ANN, defending.defend, dice=faces([-1]))
    assert game.level("Blast") == 4


def test_a_stunted_field_stays_up_while_its_power_attacks(game):
    game.hero("Telekinesis 4 (Attacking)")
    game.villain()
    stunt(game, "Telekinesis", "Telekinesis (Defending)")
    game.attack("Telekinesis", 0)
    assert (game.damage(), game.level("armour")) == (4, 4)
    game.pages(1)
    assert game.level("armour") == 0


@pytest.mark.parametrize(("sense", "awareness"), [("Vision", 5), ("Taste", 3)])
def test_enhanced_vision_helps_to_spot_a_chameleon(game, sense, awareness):
    powers = f"Chameleon 4, Supersenses 2 (Enhanced {sense}, Enhanced {sense})"
    game.hero(powers)
    game.villain(powers)
    assert game.use("Chameleon", 0, target="Foe").summary.endswith(f" {awareness}")
    game.use("Chameleon", target="Ann", who="Foe")
    search = game.do(ANN, defending.defend, dice=faces([0]))
    assert search.summary == f"Effort {awareness} against Chameleon 4"


@pytest.mark.parametrize(("roll", "damage"), [(0, 4), (-1, 0)])
def test_an_aura_can_be_the_attack_that_phasing_frees(game, roll, damage):
    game.hero("Phasing 5 (Phased attack, Aura, Cold), Aura 4, Blast 3 (Blasting)")
    game.villain()
    game.use("Phasing")
    game.refuses("Turn it on", ANN, actions.use, "Aura", Aim("Foe"))
    game.use("Aura")
    game.refuses("can't touch the world", ANN, actions.attack, Aim("Foe"), "Blast")
    game.use("Aura", roll, target="Foe")
    assert game.damage() == damage


def test_an_aura_is_freed_only_by_choice_if_they_have_another_attack(game):
    game.hero("Aura 4, Phasing 5 (Phased attack, Cold), Blast 3 (Blasting)")
    game.villain()
    assert phasing.offensive(game["Ann"].sheet) == ["Blast", "Aura"]
    game.use("Phasing")
    game.use("Aura")
    game.refuses("can't touch the world", ANN, actions.use, "Aura", Aim("Foe"))


def test_a_stunted_aura_outlasts_its_touch(game):
    game.hero("Blast 4 (Blasting)")
    game.villain("Invulnerability 1")
    stunt(game, "Blast", "Aura")
    game.use("Aura")
    game.use("Aura", 0, target="Foe")
    assert (game.damage(), game.level("Aura")) == (3, 4)


@pytest.mark.parametrize(
    ("typed", "power", "rolls", "burn"),
    [
        ("Paralysis 4", "Paralysis", [0, 0], 2),
        ("Paralysis 4 (device)", "Paralysis", [0, 0], 0),
        ("Life Drain 1 (device)", "Life Drain", [0], 0),
        ("Affliction 4 (device)", "Affliction", [0], 0),
        ("Power Theft 1 (device)", "Power Theft", [0], 2),
        ("Wizardry 3 (Magic, Strike, Flight)", "Strike", [0], 2),
        ("Wizardry 3 (Magic, Strike, Flight, device)", "Strike", [0], 0),
        ("Wizardry 3 (Gadgets, Strike, Flight)", "Strike", [0], 0),
    ],
)
def test_an_aura_meets_an_offensive_device_and_not_its_wielder(game, typed, power, rolls, burn):
    game.hero(typed)
    game.villain("Aura 2")
    game.use("Aura", who="Foe")
    game.use(power, *rolls, target="Foe")
    assert game.damage("Ann") == burn


def test_a_stunt_of_gadgets_is_a_weapon(game):
    game.hero("Wizardry 3 (Gadgets, Blast, Flight)")
    game.villain("Aura 2")
    game.use("Aura", who="Foe")
    stunt(game, "Wizardry", "Strike")
    game.use("Strike", 0, target="Foe")
    assert (game.damage("Ann"), game.damage()) == (0, 4)


@pytest.mark.parametrize(("made", "burn"), [("", 4), (", device", 0)])
def test_mechanical_tentacles_squeeze_without_a_burn(game, made, burn):
    game.hero(f"Extra Body Parts 4 (Tentacles{made})")
    game.villain("Aura 2")
    game.use("Aura", who="Foe")
    game.use("Extra Body Parts", 3, target="Foe", option="wrestle")
    game.attack("squeezing")
    assert (game.damage("Ann"), game.damage()) == (burn, 4)


@pytest.mark.parametrize("own", [3, 4, 6])
@pytest.mark.parametrize("spent", [False, True])
def test_an_absorbed_blast_and_their_own_are_used_apart(game, own, spent):
    game.hero("Blast 4 (Fire)", strength=8)
    game.villain(f"Blast {own} (Cold), Absorption 4 (Fire, Healing, Attack)")
    game["Foe"].sheet.damage = 4
    game.use("Blast", 0, target="Foe")
    game.use("Blast (Absorption: Fire)" if spent else "Blast", target="Ann", who="Foe")
    (threat,) = game.table.threats
    expected = (4, "Fire", 4) if spent else (own, "Cold", 0)
    assert (threat.level, threat.kinds[0], game.damage()) == expected


def test_an_absorbed_boost_works_after_their_own_is_spent(game):
    game.hero("Blast 5 (Fire)")
    game.villain("Strength Boost 8, Absorption 5 (Fire, Strength Boost)")
    game.use("Strength Boost", who="Foe")
    game.pages(16)
    game.use("Blast", 0, target="Foe")
    game.use("Strength Boost (Absorption: Fire)", who="Foe")
    assert game.level("strength", "Foe") == 5


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("Emotion Control 7", 7),
        ("Emotion Control 7 (Fear)", 5),
        ("Animal Control 7 (Avians)", 5),
        ("ESP 7 (Sight)", 5),
        ("ESP 2 (Sight)", 1),
    ],
)
def test_a_bought_power_gains_two_levels_by_keeping_to_one_kind(game, typed, price):
    game.hero(typed)
    assert buying.worth(game["Ann"].sheet) == 6 * 3 + price


@pytest.mark.parametrize("power", ["Telepathy", "Interface"])
@pytest.mark.parametrize(("block", "is_blocked"), [(0, True), (-1, False)])
def test_a_reading_that_is_blocked_says_so(game, power, block, is_blocked):
    game.hero(f"{power} 6")
    game.villain("Telepathy 6")
    text = " ".join(read(game.use(power, 0, 0, block, target="Foe")))
    assert ("Foe blocks the reading" in text, "lie open" in text) == (is_blocked, not is_blocked)


def test_an_unconscious_telepath_blocks_nothing(game):
    game.hero("Telepathy 6")
    game.villain("Telepathy 10")
    game.do(GM, timeline.effect, "Foe", "dying")
    assert "Their thoughts lie open." in read(game.use("Telepathy", 0, target="Foe"))


@pytest.mark.parametrize("ability", ["Intellect", "Awareness", "Strength, Willpower"])
def test_an_animated_object_has_no_mental_ability_to_test(game, ability):
    game.hero("Animation 5")
    game.use("Animation", difficulty=4)
    statue = game.table.characters[-1].name
    game.refuses("has no mind", ANN, actions.test, ability, 1, who=statue)
    entry = game.do(ANN, actions.test, "Strength", 1, who=statue, dice=faces([0]))
    assert entry.summary.startswith("Effort 4 ")


def test_an_animated_object_cannot_treat_an_affliction(game):
    game.hero("Animation 5")
    game.villain()
    game.use("Animation", difficulty=4)
    statue = game.table.characters[-1].name
    game.do(GM, timeline.effect, "Foe", "dying")
    game.do(GM, timeline.effect, "Foe", "afflicted", level=1)
    game.refuses("has no mind", ANN, timeline.aid, "Foe", who=statue)


@pytest.mark.parametrize(
    ("using", "ward", "roll", "lost"),
    [
        ("bashing", "", -1, (0, 5)),
        ("bashing", "", 0, (0, 0)),
        ("bashing", "", 3, (5, 0)),
        ("Aura", "", -1, (0, 2)),
        ("Aura", "", 0, (0, 0)),
        ("Aura", "", 3, (2, 0)),
        ("Affliction", ", Immunity (Afflictions)", -1, (0, 2)),
        ("Affliction", ", Immunity (Afflictions)", 0, (0, 0)),
        ("Affliction", ", Immunity (Afflictions)", 3, (2, 0)),
    ],
)
def test_reflection_turns_an_aura_with_its_touch(game, using, ward, roll, lost):
    game.hero("Aura 2, Affliction 4")
    game.villain(f"Reflection 3{ward}")
    game.use("Aura")
    game.attack(using, 0, roll)
    assert ((game.damage("Ann"), game.damage()), game.states("Ann")) == (lost, [])


@pytest.mark.parametrize("aura", ["Aura 2", "Aura 2 (device)"])
def test_an_aura_s_touch_is_an_attack_for_shrinking_and_fast_attack(game, aura):
    game.hero(f"{aura}, Shrinking 7, Fast Attack 5")
    game.villain()
    game.do(GM, encounters.start, opponents="Foe", first="players")
    game.use("Aura")
    game.use("Shrinking")
    for _ in range(2):
        assert game.use("Aura", -3, target="Foe").summary == "Effort 3 against Evade 3"
    assert game.damage() == 4


def test_someone_who_adapts_becomes_the_aura_that_touches_them(game):
    game.hero("Aura 4 (Fire)")
    game.villain("Material Duplication 5")
    game.use("Material Duplication", option="adapt", who="Foe")
    game.use("Aura")
    game.use("Aura", 0, target="Foe")
    assert (game.damage(), game.level("Fire Form", "Foe")) == (0, 5)


@pytest.mark.parametrize(("power", "roll"), [("Power Nullification", 0), ("Power Theft", -1)])
def test_luck_is_held_back_with_the_levels_that_are_lost(game, power, roll):
    game.hero("Probability Control 6 (Good)")
    game.villain("Power Nullification 7, Power Theft 3")
    game.use(power, target="Ann", who="Foe")
    game.do(ANN, defending.defend, dice=faces([roll]))
    assert game.level("Probability Control") == 3
    lucky = Effort(determined="moderate", pool="luck")
    tried = game.do(ANN, actions.test, "strength", 11, lucky, dice=faces([0]))
    assert (tried.outcome, game["Ann"].sheet.luck) == ("Failure · effect -8", 5)
    for _ in range(2):
        game.do(ANN, determination.spend, "retcon", "A loose plank", pool="luck")
    game.refuses("held down", ANN, determination.spend, "retcon", "Another", pool="luck")
    game.do(GM, timeline.chapter)
    game.do(ANN, actions.test, "strength", 9, lucky, dice=faces([0]))
    assert game["Ann"].sheet.luck == 0
