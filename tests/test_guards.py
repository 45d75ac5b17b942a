"""Guards on tokens, questions, files and addresses that no whole game or role's trial meets."""

import shutil
from pathlib import Path

import pytest

from tests.club import Club

EXAMPLE_MAP = Path(__file__).parent.parent / "games" / "examples" / "map.yaml"


@pytest.mark.parametrize(("age", "paused"), [("13d", True), ("15d", False)])
def test_a_question_lapses_after_14_days_though_its_token_is_kept(club, age, paused):
    club.configure(retention="60d", deadline="none")
    club.new()
    question = club.write("gm", "pause dunes")
    club.wait(age, step=age)
    club.reply("gm", "yes", question)
    assert club.show()["paused"] == paused


def test_a_question_is_answered_once(dunes):
    question = dunes.write("gm", "pause dunes")
    dunes.reply("gm", "yes", question)
    dunes.gm("resume dunes")
    dunes.reply("gm", "yes", question)
    assert not dunes.show()["paused"]


def test_seating_the_same_address_again_revokes_its_token(dunes):
    leaked = dunes.last("Ann")
    dunes.gm("replace dunes Ann 'Ann <ann@rig.test>'")
    renewed = dunes.last("Ann")
    dunes.reply("Ann", dunes.hint(), leaked)
    assert dunes.turn() == 0
    dunes.reply("Ann", dunes.hint(), renewed)
    assert dunes.turn() == 1


def test_a_token_plays_nothing_from_another_address(dunes):
    assert dunes.reply("Zed", dunes.hint(), dunes.last("Ann")) is None
    assert dunes.turn() == 0
    assert "zed@rig.test" in dunes.last("Ann")


@pytest.mark.parametrize(
    ("place", "allowed"),
    [
        ("maps/own.yaml", True),
        ("../outside.yaml", False),
        ("data/own.yaml", False),
        ("games/own.yaml", False),
        ("maps/own.txt", False),
    ],
)
@pytest.mark.parametrize("absolute", [False, True])
def test_a_gms_mail_names_only_yaml_below_the_settings(tmp_path, clock, place, allowed, absolute):
    club = Club(tmp_path / "club", clock)
    path = club.folder / place
    path.parent.mkdir(exist_ok=True)
    shutil.copy(EXAMPLE_MAP, path)
    option = f"--option map={path if absolute else place}"
    answer = club.write("gm", f"new desert dunes --player bot --player ann@rig.test {option}")
    if "Please confirm" in answer:
        club.reply("gm", "yes")
    assert club.file().exists() == allowed


@pytest.mark.parametrize("way", ["terminal", "mail"])
def test_a_seated_gms_hint_for_a_rival_is_announced(club, way):
    club.new(players="Ann gm")
    if way == "mail":
        assert "The bot would play" in club.confirmed("gm", "hint dunes")
    else:
        club.gm("hint dunes")
    assert "looked at the hand of: Ann" in club.last("Ann")


def test_the_attached_file_holds_no_address_of_a_player_or_a_spectator(dunes):
    dunes.confirmed("Eve", "watch dunes")
    assert "eve@rig.test" in dunes.file().read_text()
    dunes.gm("end dunes")
    for name in ("Ann", "Bob", "Eve"):
        attached = dunes.last(name).file("application/yaml")
        assert b"name: dunes" in attached
        assert b"@" not in attached


def test_a_move_of_address_asks_the_old_address_and_then_the_new(dunes):
    question = dunes.reply("Ann", "set address ann@home.test")
    assert "Please confirm" in question
    assert dunes.mails("ann@home.test") == []
    dunes.reply("Ann", "yes", question)
    assert "ann@home.test" not in dunes.file().read_text()
    dunes.reply("ann@home.test", "yes")
    assert "ann@home.test" in dunes.file().read_text()
    assert "ann@rig.test" not in dunes.file().read_text()
