"""What the samples of the games in `data/rulesets` share."""


def made(name, stats, **options):
    return [("character create", {"name": name, "stats": stats, **options})]


def npc(name, secret):
    return made(name, f"{secret} 1", npc=True)


def hidden(name, secret):
    roll = ("roll", {"dice": f"d6+@{secret}", "character": name})
    return [*made(name, f"{secret} 3", hidden=True), roll]
