"""A Swiss at tables of two, with py4swiss and without it."""

import re

import pytest
from msgspec.structs import replace

from pbem.rules import Result
from pbem.tournaments import dutch
from pbem.tournaments.schedule import next_round
from pbem.tournaments.standings import standings
from pbem.tournaments.table import Entrant
from tests.tournaments.test_pairing import byes, leads, meetings, paper, played_out


@pytest.fixture(params=["py4swiss", "without"])
def pairer(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setattr(dutch, "find_spec", lambda name: None)


def after(cup, results):
    """`results` has a word for each round, with the winning colour at each table."""
    for word in results.split():
        coming = next_round(cup)
        won = (Result((1, 2) if letter == "w" else (2, 1)) for letter in word)
        fixtures = (replace(f, result=r) for f, r in zip(coming.fixtures, won, strict=True))
        cup = replace(cup, rounds=(*cup.rounds, replace(coming, fixtures=tuple(fixtures))))
    return cup


def has_three_running(cup):
    seats = (
        "".join(str(f.players.index(i)) for f in cup.fixtures if i in f.players)
        for i in cup.staying
    )
    return any(re.search("000|111", each) for each in seats)


def test_nobody_has_a_colour_three_times_running(pairer):
    assert not has_three_running(after(paper("swiss", 8, length=4), "wwbb wwbb wwbb bwww"))
    for seed in range(30):
        cup = played_out(paper("swiss", 9 + seed % 9, length=5), seed)
        assert not has_three_running(cup) and max(leads(cup)) <= 2
        assert max(meetings(cup).values()) == 1 and max(byes(cup)) <= 1


def test_a_swiss_that_runs_out_of_pairings_goes_on(pairer):
    for seed in range(20):
        cup = played_out(paper("swiss", 6, length=5), seed)
        assert len(cup.rounds) == 5 and not has_three_running(cup)


def test_the_pairs_are_those_of_the_dutch_system():
    cup = after(paper("swiss", 5), "bb wb bb")
    tables = [[f.players for f in each.fixtures] for each in cup.rounds]
    assert tables == [[(0, 2), (3, 1)], [(1, 4), (2, 3)], [(1, 0), (4, 2)]]


@pytest.mark.parametrize(("edition", "sums"), [(2, [6, 5, 5, 6, 5]), (1, [4, 5, 5, 4, 4])])
def test_a_bye_counts_as_an_opponent_with_ones_own_points(edition, sums):
    cup = replace(after(paper("swiss", 5), "bb wb bb"), edition=edition)
    assert [row.tiebreak for row in sorted(standings(cup))] == sums


def test_rounds_missed_by_withdrawing_count_as_draws_for_the_opponents():
    cup = after(replace(paper("swiss", 7), edition=2), "www")
    gone = Entrant(cup.entrants[3].seat, left=True)  # The first seed has beaten them.
    cup = after(replace(cup, entrants=(*cup.entrants[:3], gone, *cup.entrants[4:])), "www www")
    rows = sorted(standings(cup))
    met = [sum(f.players) for f in cup.fixtures if 0 in f.players]
    assert len(met) == 3 and rows[3].points == 0
    assert rows[0].tiebreak == sum(rows[index].points for index in met) + 1
