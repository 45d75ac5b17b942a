"""After a lost database, a tournament is as it was, whatever has happened since the backup."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from tests.server.test_restore import back_up, lose_database, restore

FORMS = pytest.mark.parametrize("form", ["knockout", "league", "swiss"])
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
    before = bracket(hall), hall.standings()
    lose_database(hall)
    report = restore(hall)
    assert "no part of it" not in report
    assert (bracket(hall), hall.standings()) == before
    return report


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


def in_round_2(hall, form, more=""):
    hall.cup(form, " ".join(NAMES), more)
    back_up(hall)
    if "--open" in more:
        hall.gm("begin cup")
    win_by_name(hall)


def own_file(hall):
    return hall.folder / "games" / ".cup.tournament"


@FORMS
def test_withdrawals_new_names_and_substitutes_since_the_backup_stand(hall, form):
    hall.cup(form, " ".join(NAMES))
    back_up(hall)
    hall.gm("as ann@rig.test set name Anna")
    hall.finish("cup-1b", winner := min(hall.show("cup-1b")["players"]))
    hall.gm(f"withdraw cup {winner}")
    win_by_name(hall)
    game = hall.running()[0]
    hall.gm(f"replace {game['name']} {game['players'][0]} 'Abe <abe@rig.test>'")
    assert "cup: the tournament is at round 2." in assert_is_rebuilt(hall)


@pytest.mark.parametrize("more", ["", "--open"])
def test_a_tournament_that_the_backup_lacks_is_kept(hall, more):
    hall.new(players="Ann Bob")
    back_up(hall)
    hall.cup("swiss", more=more)
    assert_is_rebuilt(hall)
    assert "cy@rig.test" in hall.ok("members")


def test_going_back_to_the_backup_leaves_no_file_of_a_later_tournament(hall):
    back_up(hall)
    hall.cup("swiss")
    lose_database(hall)
    assert "cup: the tournament is removed" in restore(hall, "--discard-newer")
    assert not own_file(hall).exists()


@FORMS
@pytest.mark.parametrize("lost", ["cup-2a", "cup-2b"])
def test_a_running_game_that_neither_the_backup_nor_a_file_has_starts_again(hall, form, lost):
    in_round_2(hall, form)
    hall.file(lost).unlink()
    assert f"cup: {lost} has no file, and starts again." in assert_is_rebuilt(hall)
    assert lost in [game["name"] for game in hall.running()]


def test_a_bye_that_came_of_a_withdrawal_puts_nobody_out(hall):
    hall.cup("knockout", " ".join(NAMES))
    back_up(hall)
    hall.finish("cup-1b", "Bob")
    hall.gm("withdraw cup Bob")
    win_by_name(hall)
    assert_is_rebuilt(hall)
    while games := hall.running():
        hall.finish(games[0]["name"], min(games[0]["players"]))
    assert hall.standings()["winners"] == ["Ann"]


def test_a_finished_game_without_a_file_keeps_its_result(hall):
    in_round_2(hall, "knockout")
    win_by_name(hall)
    hall.file("cup-2a").unlink()
    assert "cup-2a has no file, but its result stands: Ann beat Di." in assert_is_rebuilt(hall)
    hall.gm("result cup-1a --winner Hal --why appeal --yes")
    assert [sorted(game["players"]) for game in hall.running()] == [["Di", "Hal"]]


@pytest.mark.parametrize("how", ["played", "drawn", "ended", "corrected"])
def test_a_game_that_only_the_backup_has_gets_its_later_result(hall, how):
    hall.cup("league")
    if how == "corrected":
        hall.finish("cup-1a", "Ann")
    back_up(hall)
    if how in ("played", "drawn"):
        hall.finish("cup-1a", "Di" if how == "played" else None)
    else:
        hall.gm("end cup-1a" if how == "ended" else "result cup-1a --winner Di --why appeal")
    points, winners = hall.points(), hall.show("cup-1a")["winners"]
    hall.file("cup-1a").write_text("")
    lose_database(hall)
    restore(hall)
    assert hall.show("cup-1a")["over"] and hall.show("cup-1a")["winners"] == winners
    assert hall.points() == points and "2 of 2 games verified" in hall.ok("verify")


@pytest.mark.parametrize("is_mended", [True, False])
def test_no_new_game_takes_the_place_of_a_damaged_file(hall, is_mended):
    in_round_2(hall, "league")
    hall.ok(f"move cup-2a --as {hall.show('cup-2a')['to_move'][0]} play 9")
    good = hall.file("cup-2a").read_text()
    hall.file("cup-2a").write_text(bad := f"{good}oops: [")
    lose_database(hall)
    assert "cup: it cannot go on yet" in hall.run(f"restore {hall.folder}/saved.tar.gz").err
    assert hall.file("cup-2a").read_text() == bad
    if is_mended:
        hall.file("cup-2a").write_text(good)
        hall.gm("adopt cup-2a")
    else:
        hall.file("cup-2a").unlink()
    hall.wait("1h")
    assert hall.turn("cup-2a") == is_mended and "All is well" in hall.ok("status")
    win_by_name(hall)
    assert hall.standings()["round"] == 3


@FORMS
@pytest.mark.parametrize("more", ["", "--open"])
def test_without_its_own_file_it_takes_the_games_that_it_would_start(hall, form, more):
    in_round_2(hall, form, more)
    win_by_name(hall)
    own_file(hall).write_text("{")
    assert ".cup.tournament cannot be read" in assert_is_rebuilt(hall)


def test_without_its_own_file_it_takes_no_game_of_other_players(hall):
    hall.cup("swiss", " ".join(NAMES))
    back_up(hall)
    hall.gm("withdraw cup Ann")
    win_by_name(hall)
    own_file(hall).unlink()
    lose_database(hall)
    assert "these games are no part of it: cup-2a" in restore(hall)
    assert "cup cannot start its next games" in hall.run("status").out
    hall.gm("withdraw cup Ann")
    assert hall.standings()["round"] == 2 and "All is well" in hall.ok("status")


def test_a_forgotten_entrant_leaves_the_tournaments_file(hall):
    hall.cup("league")
    assert "ann@rig.test" in own_file(hall).read_text()
    hall.gm("forget ann@rig.test --yes")
    assert "ann" not in own_file(hall).read_text().lower().replace("annulled", "")


@pytest.mark.parametrize("is_adopted", [True, False])
def test_without_a_backup_it_returns_with_its_games_or_goes_with_them(hall, is_adopted):
    in_round_2(hall, "swiss")
    before = hall.standings()
    lose_database(hall)
    for name in before["games"]:
        hall.ok(f"adopt {name}") if is_adopted else hall.file(name).unlink()
    hall.tick()
    assert json.loads(hall.ok("standings --json")) == [before] * is_adopted
    assert own_file(hall).exists() == is_adopted
    assert any("back from its file" in mail for mail in hall.mails("gm")) == is_adopted


def test_a_file_from_before_the_backup_does_not_replace_it(hall):
    hall.cup("league", "Ann Bob", "--open")
    old = own_file(hall).read_bytes()
    hall.gm("withdraw cup Bob")
    hall.wait("1h")
    back_up(hall)
    own_file(hall).write_bytes(old)
    assert_is_rebuilt(hall)


def test_a_deleted_file_is_written_again_within_the_hour(hall):
    hall.cup("league")
    own_file(hall).unlink()
    hall.wait("1h")
    assert json.loads(own_file(hall).read_text())["record"]["name"] == "cup"


def test_the_file_waits_for_a_game_that_cannot_be_written(hall):
    hall.cup("league")
    old = own_file(hall).read_bytes()
    (blocker := hall.folder / "games" / ".cup-1a.yaml.tmp").mkdir()
    hall.ok("result cup-1a --draw --why agreed")
    assert own_file(hall).read_bytes() == old
    blocker.rmdir()
    hall.tick()
    assert own_file(hall).read_bytes() != old


@pytest.mark.parametrize("line", ["pause cup", "ban Ann", "withdraw cup Ann", "end cup"])
def test_commands_work_while_a_game_waits_to_start_again(hall, line):
    in_round_2(hall, "knockout")
    hall.file("cup-2a").write_text("")
    lose_database(hall)
    hall.run(f"restore {hall.folder}/saved.tar.gz")
    hall.file("cup-2a").unlink()
    assert hall.run(line).status == 0


def test_without_its_own_file_it_takes_no_annulled_game(hall):
    hall.cup("knockout")
    back_up(hall)
    win_by_name(hall)
    hall.finish("cup-2a", "Bob")
    for winner in ("Di", "Ann"):
        hall.gm(f"result cup-1a --winner {winner} --why appeal --yes")
    own_file(hall).unlink()
    lose_database(hall)
    assert "it cannot go on yet" in restore(hall)
    assert not hall.standings()["winners"]


def test_a_forgotten_entrant_does_not_return_as_a_member(hall):
    hall.cup("league")
    back_up(hall)
    hall.gm("forget ann@rig.test --yes")
    lose_database(hall)
    restore(hall)
    assert "forgotten.invalid" not in hall.ok("members")


def test_the_file_that_a_restore_writes_is_newer_than_any_earlier_backup(hall):
    hall.cup("league", "Ann Bob", "--open")
    hall.ok(f"backup {hall.folder}/first.tar.gz")
    hall.wait("1h")
    back_up(hall)
    hall.wait("1h")
    hall.gm("withdraw cup Bob")
    hall.ok(f"restore {hall.folder}/first.tar.gz")
    assert_is_rebuilt(hall)
