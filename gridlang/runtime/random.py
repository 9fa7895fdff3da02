"""Random numbers, from SplitMix64. Every back end gives the same ones for the same seed."""

from __future__ import annotations

from gridlang.runtime.world import World

WORDS = 1 << 64


def next_word(world: World) -> int:
    word = world.stream = (world.stream + 0x9E3779B97F4A7C15) % WORDS
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORDS
    word = (word ^ word >> 27) * 0x94D049BB133111EB % WORDS
    return word ^ word >> 31


def below(world: World, bound: int) -> int:
    """A number from 0 to `bound - 1`. The lowest words are passed over, to be fair to all."""
    while True:
        word = next_word(world)
        if word >= WORDS % bound:
            return word % bound
