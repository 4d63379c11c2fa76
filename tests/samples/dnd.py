SETUP = []
ROLL = ("dnd check", {"what": "Athletics", "difficulty": 10})
REFUSED = ("dnd check", {"what": "Luck", "difficulty": 10})
TRACK = "HP"
ACTION = ("dnd attack", {"using": "Longsword", "target": "Otis"})
PICKS = [("target", "Otis")]
DISTURB = ("condition add", {"who": "Mara", "name": "Poisoned"})
OPPONENT = {"stats": "AC 13, HP 40, Str 14, Spear"}
MOB_PICKS = [("target", "Mara")]
ATTACK = [("target", "FOE")]
REACTION = []
ANSWER = []


def _create(name, stats, **options):
    return ("character create", {"name": name, "stats": stats, **options})


def player(name):
    return [_create(name, "Fighter 3, HP 300, Longsword")]


def _block(secret, level=1):
    return (
        f"AC {12 + level}\nHP 60\nStr {12 + 2 * level} Dex 12 Con {10 + 2 * level} "
        f"Int 10 Wis {10 + 2 * level} Cha 10\nCR {level}\nTraits\nOdd Habit. It is {secret}.\n"
        f"Actions\nClub. Melee Attack Roll: +{2 + level}, reach 5 ft. Hit: 3 (1d4 + 1) Bludgeoning "
        "damage."
    )


def npc(name, secret):
    return [_create(name, _block(secret), npc=True)]


def hidden(name, secret):
    return [
        _create(name, _block(secret), hidden=True),
        ("dnd check", {"what": "Stealth", "why": secret, "character": name}),
    ]


def largest(name, long):
    weapons = "Longsword +3, Greatsword, Dagger, Longbow, Rapier, Whip, Maul, Pike, Lance, Glaive"
    return [
        _create(name, f"Goliath, Wizard 9, Cleric 5, Paladin 3, Monk 3, {weapons}"),
        ("dnd check", {"what": "Sleight of Hand", "why": long(0)}),
    ]


def private(words):
    return [("mara", "dnd attack", {"using": "Longsword", "target": "Ogre", "why": words})]


def kept(name, level):
    return [_create(name, _block("plain", level), npc=True)]
