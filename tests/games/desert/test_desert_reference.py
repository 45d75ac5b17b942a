"""Whole games on random maps, followed by a referee that uses plain sets."""

import random
from collections import Counter

import pytest

from pbem.games.desert import Desert
from pbem.games.desert.maps import Map
from pbem.games.desert.setup import DATA, DjinnDeck
from pbem.games.desert.state import Setup
from pbem.rules import Dice
from tests.rules.games import Game, enclosed, read
from tests.rules.plain import Referee, named, touching

SOURCES = ("water", "oases", "river", "bazaars")


def random_game(seed):
    pick = random.Random(seed)
    width, height = pick.choice([(9, 9), (12, 10), (26, 5), (4, 30), (13, 8)])
    weights = [70, pick.choice([0, 8, 20]), 10, 2, 2, 1, 1]
    rows = tuple("".join(pick.choices(".#wOB2P", weights, k=width)) for _ in range(height))
    land = sorted(name for name, symbol in named(rows).items() if symbol != "#")
    pairs = [(one, other) for one in land for other in sorted(touching(one)) if other in land]
    villages = {name: tuple(pick.sample(land, 5)) for name in "wxyz"}
    setup = Setup(
        players=pick.choice([2, 2, 3, 4, 5]),
        short_opening=1,
        map=Map(rows, river=tuple(pick.sample(pairs, 25)), villages=villages),
        modules=("bazaars", "specials", "djinns") if seed % 2 else ("bazaars",),
        djinn_deck=read(DATA / "djinns.yaml", DjinnDeck).cards if seed % 2 else (),
    )
    return Game(Desert(setup), Desert(setup).start(Dice(str(seed))).state)


def follow(game, strategy, seed):
    """Compare after every turn, and return what the referee saw scored."""
    setup, dice, referee = game.rules.setup, Dice(str(seed)), None
    while seat := game.to_move:
        if not referee and not game.table.placing_leaders:
            referee = Referee(game.state.board, setup.map.river, setup.map.villages)
        turn = getattr(game.rules, strategy)(game.table, game.hand(seat), dice)
        if referee:
            for colour, hexes in game.table.growth(seat).items():
                room = referee.growth(f"{colour[0]}{seat}")
                assert set(hexes) <= room if game.table.djinn else set(hexes) == room
            for *_, colour, name in map(str.split, turn.split(", ")):
                assert name in referee.growth(f"{colour[0]}{seat}")
                referee.place(f"{colour[0]}{seat}", name)
        game = game.play(turn, dice=dice)
        if referee:
            points = Counter(game.hand(seat).points)
            assert [points[s] for s in SOURCES] == [referee.points[seat, s] for s in SOURCES]
            assert enclosed(game) == set(referee.enclosed)
    game.rules.check(game.state)
    scored = Counter(source for (_, source), points in referee.points.items() if points)
    for seat in setup.seats:
        assert game.hand(seat).points.get("enclosed hexes", 0) == referee.area_points(seat)
    return scored + Counter(enclosures=len(game.state.enclosures))


@pytest.mark.parametrize(("strategy", "seeds"), [("any_turn", range(24)), ("bot", range(24, 30))])
def test_bitboards_agree_with_plain_sets(strategy, seeds):
    scored = sum((follow(random_game(seed), strategy, seed) for seed in seeds), Counter())
    assert all(scored[source] >= 5 for source in (*SOURCES, "enclosures")), scored
