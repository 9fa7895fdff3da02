"""`route`, `routes` and `on_routes` against a walk of every simple path, with steps that cost 0."""

import random

import pytest

import gridlang

PROGRAM = """
read n, m
steps = [(read int, read int, read int) for i in 1..m]
starts, ends = read 2 ints, read 2 ints
search from starts as a into found:
    for source, b, cost in steps:
        if source == a: go b WORD cost
print sorted(found.on_routes(ends))
print found.route(ends)
for route in found.routes(ends): print route
"""
COMBINE = {"costing": lambda total, cost: total + cost, "crossing": max}


def best_routes(steps, starts, ends, combine):
    paths = [((start,), (0,)) for start in set(starts)]
    for path, costs in paths:
        for a, b, cost in steps:
            if a == path[-1] and b not in path:
                paths.append(((*path, b), (*costs, combine(costs[-1], cost))))
    least = {}
    for path, costs in paths:
        least[path[-1]] = min(costs[-1], least.get(path[-1], costs[-1]))
    best = min((least[end] for end in ends if end in least), default=None)
    return {
        path
        for path, costs in paths
        if path[-1] in ends and costs[-1] == best and costs == tuple(map(least.get, path))
    }


@pytest.mark.parametrize("word", COMBINE)
@pytest.mark.parametrize("both_ways", [False, True])
def test_routes_are_the_simple_paths_of_least_cost(word, both_ways):
    program, chance = gridlang.compile(PROGRAM.replace("WORD", word)), random.Random(1)
    for _ in range(400):
        n = chance.randint(2, 9)
        steps = {
            (chance.randrange(n), chance.randrange(n), chance.choice([0, 0, 0, 0, 1, 2]))
            for _ in range(chance.randint(n, n * (3 - both_ways)))
        }
        steps = sorted(steps | {(b, a, cost) for a, b, cost in steps if both_ways})
        starts, ends = ([chance.randrange(k), chance.randrange(k)] for k in (2, n))
        given = " ".join(map(str, [n, len(steps), *sum(steps, ()), *starts, *ends]))
        lines = program.run(given).output.splitlines()
        states, first, *routes = (tuple(map(int, line.split())) for line in lines)
        wanted = best_routes(steps, starts, ends, COMBINE[word])
        assert sorted(routes) == sorted(wanted), given
        assert set(states) == {state for route in wanted for state in route}, given
        assert first == (routes[0] if routes else ()), given
