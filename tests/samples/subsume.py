SETUP = []
ROLL = ("subsume check", {"using": "echo"})
REFUSED = ("subsume check", {"using": "echo x2"})
TRACK = "physical"


def player(name):
    return [("subsume fall", {"name": name, "powers": "Echo, Rust, Moth, Door, Salt"})]


def hidden(name, secret):
    options = {"name": name, "powers": f"{secret} 1/1", "hidden": True}
    return [("subsume npc", options), ("subsume stance", {"npc": name, "using": secret})]


def largest(name, long):
    powers, hobbies = ", ".join(map(long, range(5))), ", ".join(map(long, range(5, 25)))
    return [("subsume fall", {"name": name, "powers": powers, "hobbies": hobbies})]
