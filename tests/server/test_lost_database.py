"""The database is gone while the game files remain: nothing may go on as if all were well."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from pbem.errors import PbemError
from pbem.server.server import Server
from pbem.server.tick import tick
from tests.club import JUDGE, Club, typed_mail

EXAMPLES = Path(__file__).parents[2] / "games" / "examples"


def database(club):
    return club.folder / "data" / "pbem.sqlite"


def waiting(club):
    return len(list((club.maildir(JUDGE) / "new").iterdir()))


def put_another_servers(club):
    other = Club(club.folder / "other", club.clock)
    other.new(name="theirs")
    shutil.copy(database(other), database(club))


def delete_with_the_data_folder(club):
    for path in (club.folder / "data").iterdir():
        if path.is_file():
            path.unlink()


def delete_under_a_release_without_a_roster(club):
    database(club).unlink()
    (club.folder / "games" / ".pbem-games").unlink()


LOSSES = [
    lambda club: database(club).unlink(),
    lambda club: database(club).write_bytes(b""),
    put_another_servers,
    delete_with_the_data_folder,
    delete_under_a_release_without_a_roster,
]


@pytest.mark.parametrize("lose", LOSSES)
def test_every_command_stops_keeps_the_mail_and_names_the_way_back(dunes, lose):
    dunes.deliver(typed_mail("Ann", dunes.hint(), dunes.last("Ann")))
    lose(dunes)
    good = dunes.folder / "good.tar.gz"
    good.write_text("last night's")
    for line in ("tick", "tick", "status", "doctor", "verify", "list", f"backup {good}", "serve"):
        result = dunes.run(line)
        assert result.status == 1, line
        assert "pbem restore" in result.err and "pbem adopt dunes" in result.err
    assert waiting(dunes) == 1 and good.read_text() == "last night's"


def test_an_older_copy_of_the_database_is_noticed_by_a_game_that_it_lacks(dunes):
    old = database(dunes).read_bytes()
    dunes.ok("new timbuktu later --player cy@rig.test --player bot")
    database(dunes).write_bytes(old)
    result = dunes.run("tick")
    assert result.status == 1 and "pbem adopt later" in result.err


def test_adopting_each_game_is_a_way_back_and_the_waiting_turn_is_asked_about(dunes):
    dunes.new(name="other", players="Cy Dee")
    dunes.play(2)
    dunes.deliver(typed_mail("Ann", dunes.hint(), dunes.last("Ann")))
    database(dunes).unlink()
    first = dunes.run("adopt dunes")
    assert first.status == 0 and "pbem adopt other" in first.err
    assert dunes.run("tick").status == 1 and waiting(dunes) == 1
    assert "Warning" not in dunes.run("adopt other").err
    dunes.tick()
    assert "Please confirm" in dunes.last("Ann")
    dunes.reply("Ann", "yes")
    assert dunes.turn() == 3
    dunes.play(1, "other")
    assert "All is well" in dunes.ok("status")


def test_moving_the_files_away_starts_afresh_and_they_can_come_back_for_adoption(dunes):
    database(dunes).unlink()
    assert dunes.run("tick").status == 1
    away = dunes.file().rename(dunes.folder / "dunes.yaml")
    dunes.tick()
    away.rename(dunes.file())
    dunes.tick()


@pytest.mark.parametrize("first", ["tick", "status", None])
def test_examples_and_a_file_that_was_copied_in_are_no_loss(dunes, first):
    new = Club(dunes.folder / "new", dunes.clock)
    shutil.copytree(EXAMPLES, new.folder / "games" / "examples")
    if first:
        new.ok(first)
    shutil.copy(dunes.file(), new.file())
    new.tick()
    new.gm("adopt dunes")
    new.play(1)


def test_a_server_without_games_starts_afresh(club):
    club.tick()
    shutil.copy(EXAMPLES / "map.yaml", club.folder / "games")
    database(club).unlink()
    club.tick()
    assert "All is well" in club.ok("status")


def test_alert_command_is_run_once_an_hour(dunes):
    alerts = dunes.folder / "alerts"
    dunes.configure(alert_command=f"cat >> {alerts}")
    database(dunes).unlink()
    for _ in range(7):
        assert dunes.run("tick").status == 1
        dunes.clock.now += 600
    assert alerts.read_text().count("pbem restore") == 2


@pytest.mark.parametrize("lose", LOSSES[:2])
def test_a_running_server_stops_before_it_takes_another_mail(dunes, lose):
    alerts = dunes.folder / "alerts"
    dunes.configure(alert_command=f"cat >> {alerts}")
    turn = typed_mail("Ann", dunes.hint(), dunes.last("Ann"))
    with closing(Server(dunes.config)) as server:
        tick(server)
        lose(dunes)
        dunes.deliver(turn)
        with pytest.raises(PbemError, match="deleted or replaced"):
            tick(server)
    assert waiting(dunes) == 1 and "deleted or replaced" in alerts.read_text()
