from collections import deque


class Script:
    """Dice that show the faces a test has lined up. A die that nobody expected fails the test."""

    def __init__(self):
        self.faces = deque()

    def will_roll(self, *faces):
        self.faces.extend(faces)

    def __call__(self, sides):
        assert self.faces, f"an unscripted d{sides} was rolled"
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"a d{sides} has no {face}"
        return face
