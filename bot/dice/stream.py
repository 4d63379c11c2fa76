"""Dice that anyone can check once the seed is revealed. docs/dice.md has the derivation."""

import hashlib
import hmac
import struct

SEED_BYTES = 32

_WORDS = struct.Struct(">8I").unpack
_RANGE = 2**32


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Stream:
    """The public dice of one journal entry."""

    __slots__ = ("_blocks", "_prefix", "_seed", "_words")

    def __init__(self, seed: bytes, table: int, number: int, interaction: int) -> None:
        self._seed = seed
        self._prefix = b"tablekeep-dice-1:%d:%d:%d:" % (table, number, interaction)
        self._blocks = 0
        self._words: tuple[int, ...] = ()

    def handful(self, sides: int, many: int) -> list[int]:
        # Words from here up would favour the low faces, so they are passed over.
        fair = _RANGE - _RANGE % sides
        words = self._words
        while len(words) < many:
            message = b"%b%d" % (self._prefix, self._blocks)
            words += _WORDS(hmac.digest(self._seed, message, "sha256"))
            self._blocks += 1
        self._words = words[many:]
        faces = [word % sides + 1 for word in words[:many] if word < fair]
        return faces if len(faces) == many else faces + self.handful(sides, many - len(faces))
