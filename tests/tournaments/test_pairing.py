"""Whole tournaments on paper, for every field from 2 to 64, with seeded results."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import ceil, log2

import pytest
from msgspec.structs import replace

from pbem.match.record import Seat, Timing
from pbem.rules import Result
from pbem.tournaments import pairing
from pbem.tournaments.grouping import History, table_sizes
from pbem.tournaments.results import alive, replays_due
from pbem.tournaments.schedule import game_name, length_of, next_round
from pbem.tournaments.standings import standings, winners
from pbem.tournaments.table import Entrant, Fixture, Round, Tournament, tournament_in

FIELDS = range(2, 65)


def paper(format, field, sizes=(2,), length=None, rounds=()):
    cup = Tournament(
        name="cup",
        format=format,
        ruleset="none",
        rules_version=1,
        setups=dict.fromkeys(sizes),
        options={},
        timing=Timing("none", "1d", "wait"),
        length=length,
        state="running",
        entrants=tuple(Entrant(Seat("ABCDEFGH"[n] if n < 8 else f"P{n}")) for n in range(field)),
        rounds=tuple(rounds),
    )
    return replace(cup, length=length_of(cup))


def played_out(cup, seed=0, draws=True):
    rng = random.Random(seed)

    def decided(fixture):
        seats = len(fixture.players)
        scores = rng.choices(range(4), k=seats) if draws else rng.sample(range(seats), seats)
        return replace(fixture, result=Result.by_score(scores))

    while coming := next_round(cup):
        placed = [*coming.byes, *coming.walkovers, *(i for f in coming.fixtures for i in f.players)]
        assert sorted(placed) == (alive(cup) if cup.format == "knockout" else cup.staying)
        coming = replace(coming, fixtures=tuple(map(decided, coming.fixtures)))
        cup = replace(cup, rounds=(*cup.rounds, coming))
    return replace(cup, state="over")


def meetings(cup):
    return Counter(p for f in cup.fixtures for p in combinations(sorted(f.players), 2))


def leads(cup):
    first, second = (Counter(f.players[seat] for f in cup.fixtures) for seat in (0, 1))
    return {abs(first[index] - second[index]) for index in cup.staying}


def byes(cup):
    return [sum(index in each.byes for each in cup.rounds) for index in cup.staying]


def test_in_a_league_all_meet_once_in_fair_seats():
    for field in FIELDS:
        rounds = [
            pairing._round_robin(field, set(range(field)), n) for n in range(field - 1 + field % 2)
        ]
        cup = paper(
            "league",
            field,
            rounds=[Round(tuple(Fixture("", t) for t in r.tables), tuple(r.byes)) for r in rounds],
        )
        assert cup.length == len(rounds)
        assert meetings(cup) == Counter(combinations(range(field), 2))
        assert leads(cup) == {1 - field % 2}
        assert set(byes(cup)) == {field % 2}


def test_a_second_lap_swaps_the_seats():
    cup = played_out(paper("league", 6, length=10))
    assert len({fixture.players for fixture in cup.fixtures}) == len(cup.fixtures) == 30


def test_a_swiss_has_no_repeat_no_second_bye_and_fair_seats():
    for field in FIELDS:
        cup = played_out(paper("swiss", field), seed=field)
        assert len(cup.rounds) == ceil(log2(field))
        assert set(meetings(cup).values()) == {1}
        assert max(byes(cup)) == field % 2
        assert max(leads(cup)) <= 2


def test_a_swiss_sets_winners_against_winners():
    cup = played_out(paper("swiss", 16), draws=False)
    assert [f.players for f in cup.rounds[0].fixtures[:2]] == [(0, 8), (9, 1)]
    assert Counter(row.points for row in standings(cup)) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


def test_a_knockout_has_all_its_byes_first_and_gives_them_to_the_best_seeds():
    for field in FIELDS:
        cup = played_out(paper("knockout", field), seed=field, draws=False)
        assert (len(cup.fixtures), len(cup.rounds)) == (field - 1, ceil(log2(field)))
        assert sorted(cup.rounds[0].byes) == list(range(2 ** len(cup.rounds) - field))
        assert not any(each.byes for each in cup.rounds[1:])
        final = cup.fixtures[-1]
        assert winners(cup, standings(cup)) == cup.names(
            [final.players[final.result.places.index(1)]]
        )


@pytest.mark.parametrize("sizes", [(2, 3), (2, 3, 4, 5), (4,)])
def test_larger_tables_seat_everyone_and_share_out_the_byes(sizes):
    for field in range(max(sizes), 65):
        knockout = played_out(paper("knockout", field, sizes), seed=field, draws=False)
        assert len(winners(knockout, standings(knockout))) == 1
        format = ("swiss", "league")[field % 2]
        cup = played_out(paper(format, field, sizes, length=2 + (field > 40)), seed=field)
        assert {len(fixture.players) for fixture in cup.fixtures} <= set(sizes)
        assert max(byes(cup)) == (sizes == (4,) and field % 4 > 0)
        if (
            field >= max(sizes) ** 2
        ):  # In a smaller one, a table has more seats than there are tables.
            assert set(meetings(cup).values()) == {1}


@pytest.mark.parametrize(("field", "table"), [(9, 3), (16, 4), (25, 5)])
def test_a_square_league_has_all_meet_once(field, table):
    cup = played_out(paper("league", field, (table,)))
    assert meetings(cup) == Counter(combinations(range(field), 2))


@pytest.mark.parametrize(("field", "sizes"), [(6, (4,)), (4, (2, 3))])
def test_byes_and_smaller_tables_lengthen_a_league(field, sizes):
    cup = played_out(paper("league", field, sizes))
    assert len(cup.rounds) == 3
    assert set(meetings(cup)) == set(combinations(range(field), 2))


def test_one_table_takes_turns_in_every_seat():
    history = History(played_out(paper("league", 4, (4,), length=4)).rounds)
    assert [sorted(history.seats[index]) for index in range(4)] == [[0, 1, 2, 3]] * 4


def test_uneven_fields():
    assert table_sizes(9, [2, 3, 4]) == [3, 3, 3]
    assert table_sizes(5, [2, 3, 4]) == [3, 2]
    assert table_sizes(5, [3, 4]) == [4]
    assert table_sizes(3, [4]) == []


def test_every_game_has_its_own_name():
    names = [game_name(paper("swiss", 2), 3, table) for table in range(128)]
    assert (names[0], names[25], names[26], len(set(names))) == ("cup-3a", "cup-3z", "cup-3aa", 128)
    assert {tournament_in(name + more) for name in names for more in ("", "2")} == {"cup"}


@pytest.mark.parametrize(
    ("result", "points", "wins"),
    [
        (Result((2, 1)), [0, 6], [0, 1]),
        (Result((1, 1), "draw"), [3, 3], [0, 0]),
        (Result((1, 1), teams=((1, 2),)), [3, 3], [0, 0]),
        (Result((1, 1), "none"), [0, 0], [0, 0]),
        (Result((1, 2, 3, 4)), [6, 4, 2, 0], [1, 0, 0, 0]),
        (Result((1, 1, 3, 3)), [5, 5, 1, 1], [0, 0, 0, 0]),
        (Result((3, 1, 3, 1), teams=((1, 3), (2, 4))), [0, 6, 0, 6], [0, 1, 0, 1]),
    ],
)
def test_points_in_sixths(result, points, wins):
    players = tuple(range(len(points)))
    cup = paper("league", len(points), rounds=[Round((Fixture("g", players, result),))])
    table = sorted(standings(cup))
    assert [row.points for row in table] == [Fraction(n, 6) for n in points]
    assert [row.wins for row in table] == wins
    assert {row.played for row in table} == {result.kind != "none"}


def won(*pairs):
    return Round(tuple(Fixture(p, tuple(map("ABCDEFGH".index, p)), Result((1, 2))) for p in pairs))


def test_tie_breaks():
    league = paper("league", 4, rounds=[won("BA", "DC"), won("AC", "DB"), won("AD", "CB")])
    assert [(r.name, r.points, r.tiebreak) for r in standings(league)] == [
        ("A", 2, 3), ("D", 2, 2), ("B", 1, 2), ("C", 1, 1),
    ]  # fmt: skip
    swiss = paper("swiss", 4, rounds=[won("AC", "DB"), won("AD", "BC")])
    assert [(r.name, r.place) for r in standings(swiss)] == [("A", 1), ("D", 2), ("B", 3), ("C", 4)]
    ring = replace(paper("league", 3, rounds=[won("AB"), won("BC"), won("CA")]), state="over")
    assert winners(ring, standings(ring)) == ["A", "B", "C"]


def test_a_team_goes_on_together_and_only_those_who_tie_play_again():
    teams = Fixture("cup-1a", (0, 1, 2, 3), Result((3, 1, 3, 1), teams=((1, 3), (2, 4))))
    tied = Fixture("cup-1b", (4, 5, 6, 7), Result((1, 3, 1, 4)))
    cup = paper("knockout", 8, (4,), rounds=[Round((teams, tied))])
    assert (replays_due(cup), alive(cup)) == ([(tied, (6, 4))], [1, 3, 4, 6])
    # The bots that fill the table may win, and still do not go on.
    replay = Fixture("cup-1b2", (6, 4), Result((3, 4, 1, 2)), replays="cup-1b")
    cup = replace(cup, rounds=(Round((teams, tied, replay)),))
    assert (replays_due(cup), alive(cup)) == ([], [1, 3, 6])
