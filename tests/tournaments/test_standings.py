"""The table and its winners, worked out from results that are written down here."""

from fractions import Fraction

import pytest
from msgspec import Raw

from pbem.match.record import Seat, Timing
from pbem.rules import Result
from pbem.tournaments.standings import standings, winners
from pbem.tournaments.table import Entrant, Fixture, Round, Tournament

NAMES = ["Ann", "Bob", "Cy", "Di", "Eve"]


def game(players):
    """The players finish in the order given."""
    seats = tuple(map(NAMES.index, players.split()))
    return Fixture(players, seats, Result(tuple(range(1, len(seats) + 1)), "win"), played=seats)


def finished(format, entrants, *rounds, table=2, withdrawn=()):
    return Tournament(
        name="cup",
        format=format,
        ruleset="duel",
        rules_version=1,
        setups={table: Raw(b"{}")},
        options={},
        timing=Timing("3d", "1d", "wait"),
        state="over",
        entrants=tuple(Entrant(Seat(name), name in withdrawn) for name in NAMES[:entrants]),
        rounds=rounds,
    )


def test_those_level_on_points_and_tiebreak_are_parted_by_their_own_game():
    rounds = [("Bob Ann", "Cy Eve"), ("Ann Cy", "Di Bob")]
    cup = finished("swiss", 5, *(Round(tuple(map(game, each))) for each in rounds))
    table = {row.name: row for row in standings(cup)}
    ann, bob = table["Ann"], table["Bob"]
    assert (ann.points, ann.tiebreak, ann.wins) == (bob.points, bob.tiebreak, bob.wins)
    assert bob.place < ann.place


@pytest.mark.parametrize(
    ("format", "players", "worth"),
    [
        ("league", "Ann Bob", 0),
        ("league", "Ann Bob Cy", Fraction(1, 2)),
        ("league", "Ann Bob Cy Di", Fraction(1, 2)),
        ("swiss", "Ann Bob", 1),
    ],
)
def test_what_a_bye_is_worth(format, players, worth):
    size = len(players.split())
    cup = finished(format, size + 1, Round((game(players),), byes=(size,)), table=size)
    assert {row.name: row.points for row in standings(cup)}[NAMES[size]] == worth


@pytest.mark.parametrize("format", ["league", "swiss"])
def test_a_leader_who_has_withdrawn_does_not_win(format):
    rounds = (Round((game(players),)) for players in ("Ann Bob", "Ann Cy", "Bob Cy"))
    cup = finished(format, 3, *rounds, withdrawn=["Ann"])
    table = standings(cup)
    assert table[0].name == "Ann"
    assert winners(cup, table) == ["Bob"]
