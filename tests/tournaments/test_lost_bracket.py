"""After a lost database, a knockout is rebuilt from its games' files, whatever was ruled since."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from tests.server.test_restore import back_up, lose_database, restore

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"]


def bracket(hall):
    with closing(sqlite3.connect(hall.folder / "data" / "pbem.sqlite")) as db:
        cup = json.loads(db.execute("SELECT record FROM tournaments").fetchone()[0])
    rounds = [
        ({each["game"]: each for each in played["fixtures"]}, sorted(played.get("byes", ())))
        for played in cup["rounds"]
    ]
    return cup["state"], rounds, sorted(cup["annulled"])


def finish_or_rule(hall, rng):
    games = [game for played, _ in bracket(hall)[1] for game in played]
    over = [game for game in games if hall.show(game)["over"]]
    is_ruling = over and (over == games or rng.random() < 0.4)
    game = rng.choice(over if is_ruling else [game for game in games if game not in over])
    winner = rng.choice([*hall.show(game)["players"], None])
    if is_ruling:
        hall.run(f"result {game} {f'--winner {winner}' if winner else '--draw'} --why appeal --yes")
    else:
        hall.finish(game, winner)


def win_by_name(hall):
    for game in hall.running():
        hall.finish(game["name"], min(game["players"]))


def assert_is_rebuilt(hall):
    before = bracket(hall)
    lose_database(hall)
    assert "no part of it" not in restore(hall)
    assert bracket(hall) == before


@pytest.mark.parametrize("seed", range(12))
def test_the_bracket_is_as_it_was(hall, seed):
    rng = random.Random(seed)
    hall.cup("knockout", " ".join(NAMES[: rng.randint(2, 7)]))
    for _ in range(rng.randint(0, 8)):
        finish_or_rule(hall, rng)
    back_up(hall)
    for _ in range(rng.randint(2, 8)):
        finish_or_rule(hall, rng)
    assert_is_rebuilt(hall)


def test_a_new_winner_keeps_the_old_ones_bye(hall):
    hall.cup("knockout", " ".join(NAMES))
    hall.finish("cup-1b", "Bob")
    hall.gm("withdraw cup Bob")
    win_by_name(hall)
    back_up(hall)
    hall.gm("result cup-1a --winner Hal --why appeal --yes")
    assert bracket(hall)[1][1][1] == [NAMES.index("Hal")]
    assert_is_rebuilt(hall)


@pytest.mark.parametrize("form", ["knockout", "league", "swiss"])
@pytest.mark.parametrize("lost", ["cup-2a", "cup-2b"])
def test_a_game_that_neither_the_backup_nor_a_file_has_starts_again(hall, form, lost):
    hall.cup(form, " ".join(NAMES))
    back_up(hall)
    win_by_name(hall)
    hall.file(lost).unlink()
    assert_is_rebuilt(hall)
    assert lost in [game["name"] for game in hall.running()]


def test_a_bye_that_came_of_a_lost_withdrawal_puts_nobody_out(hall):
    hall.cup("knockout", " ".join(NAMES))
    back_up(hall)
    hall.finish("cup-1b", "Bob")
    hall.gm("withdraw cup Bob")
    win_by_name(hall)
    lose_database(hall)
    restore(hall)
    while games := hall.running():
        hall.finish(games[0]["name"], min(games[0]["players"]))
    assert hall.standings()["winners"] == ["Ann"]


def test_a_lost_withdrawal_that_is_given_again_costs_no_rival_of_a_league_a_point(hall):
    hall.cup("league", "Ann Bob Cy Di")
    back_up(hall)
    hall.finish("cup-1a", "Ann")
    hall.gm("withdraw cup Ann")
    win_by_name(hall)
    win_by_name(hall)
    before = hall.points()
    lose_database(hall)
    assert "cup: started again, as no file was found: cup-2" in restore(hall)
    hall.gm("withdraw cup Ann")
    assert hall.points() == before


def test_the_gm_hears_of_those_whom_a_rebuilt_round_has_no_place_for(hall):
    hall.cup("swiss", " ".join(NAMES))
    back_up(hall)
    hall.finish("cup-1a", "Ann")
    hall.gm("withdraw cup Ann")
    win_by_name(hall)
    win_by_name(hall)
    lose_database(hall)
    assert "cup: no game or bye was found in round 2 for Ann, " in restore(hall)


@pytest.mark.parametrize("form", ["knockout", "league", "swiss"])
@pytest.mark.parametrize("substitute", ["bot", "rival"])
def test_a_seat_that_a_renamed_player_has_handed_over_is_still_theirs(hall, form, substitute):
    hall.cup(form, " ".join(NAMES))
    back_up(hall)
    hall.gm("as ann@rig.test set name Anna")
    win_by_name(hall)
    own = next(game for game in hall.running() if "Anna" in game["players"])
    rival = next(game["players"][0] for game in hall.running() if game != own)
    hall.gm(f"replace {own['name']} Anna {'bot' if substitute == 'bot' else rival}")
    assert_is_rebuilt(hall)


@pytest.mark.parametrize("form", ["knockout", "league", "swiss"])
def test_a_substitute_since_the_backup_keeps_the_entry(hall, form):
    hall.cup(form, " ".join(NAMES[:4]))
    back_up(hall)
    hall.gm("replace cup-1a Ann 'Abe <abe@rig.test>'")
    win_by_name(hall)
    assert_is_rebuilt(hall)
    assert sorted(hall.points()) == ["Abe", "Bob", "Cy", "Di"]


@pytest.mark.parametrize("form", ["knockout", "league", "swiss"])
def test_a_withdrawal_that_resigned_a_game_outlives_the_database(hall, form):
    hall.cup(form, " ".join(NAMES))
    back_up(hall)
    hall.gm("withdraw cup Ann")
    win_by_name(hall)
    win_by_name(hall)
    before = hall.standings()
    assert_is_rebuilt(hall)
    assert hall.standings() == before
