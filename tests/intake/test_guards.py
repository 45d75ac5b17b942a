"""Guards on tokens, questions, files and addresses that no whole game or role's trial meets."""

import shutil
from pathlib import Path

import pytest
import yaml

from tests.club import Club

EXAMPLE_MAP = Path(__file__).parents[2] / "games" / "examples" / "map.yaml"


@pytest.mark.parametrize(("age", "paused"), [("13d", True), ("15d", False)])
def test_a_question_lapses_after_14_days_though_its_token_is_kept(club, age, paused):
    club.configure(retention="60d", deadline="none")
    club.new()
    question = club.write("gm", "pause dunes")
    club.wait(age, step=age)
    club.reply("gm", "yes", question)
    assert club.show()["paused"] == paused


def test_a_question_lapses_on_time_though_nothing_has_been_pruned_since(club):
    club.configure(retention="60d", deadline="none")
    club.new()
    question = club.write("gm", "pause dunes")
    club.wait("20150m", step="20150m")  # Ten minutes short of 14 days. Pruning is hourly.
    club.clock.now += 20 * 60
    club.reply("gm", "yes", question)
    assert not club.show()["paused"]


@pytest.mark.parametrize("answer", ["undo yes", "undo no", "undo yes 1 1"])
def test_an_answer_to_an_undo_needs_a_token(dunes, answer):
    dunes.play(1)
    dunes.reply("Ann", "undo")
    assert "Please confirm" in dunes.write("Bob", answer)
    assert dunes.turn() == 1 and "undos:" in dunes.file().read_text()


def test_a_token_stays_revoked_when_its_player_gets_the_seat_back_by_an_edit(dunes):
    revoked = dunes.last("Ann")
    dunes.gm("replace dunes Ann 'Cy <cy@rig.test>'")
    dunes.file().write_text(dunes.file().read_text().replace("cy@rig.test", "ann@rig.test"))
    dunes.gm("show dunes")
    dunes.reply("Ann", dunes.hint(), revoked)
    assert dunes.turn() == 0
    dunes.reply("Ann", dunes.hint())
    assert dunes.turn() == 1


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
    assert "Nothing was played" in dunes.reply("Zed", dunes.hint(), dunes.last("Ann"))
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


def test_a_seated_gms_unconfirmed_move_is_answered_alike_whatever_the_rival_holds(tmp_path, clock):
    answers, played = set(), []
    for holds_a_jeep in (True, False):
        club = Club(tmp_path / str(holds_a_jeep), clock)
        club.new("timbuktu", "race", "Bob gm")
        game = yaml.safe_load(club.file("race").read_text())
        state, cards = game["state"], ["jeep" if holds_a_jeep else "tent"]
        state["pile"] += state["players"][0]["cards"]
        state["pile"].remove(cards[0])
        state["players"][0] |= {"cards": cards, "camels": 20}
        state["to_move"] = 1
        club.file("race").write_text(yaml.safe_dump(game))
        club.gm("show race")
        question = club.write("gm", "move race --as Bob forward 6 ride")
        assert "Please confirm" in question
        answers.add((question.subject, question.text))
        club.reply("gm", "yes", question)
        played.append(club.turn("race") > 0)
        assert holds_a_jeep or "looked at the hand of: Bob" in club.last("Bob")
    assert len(answers) == 1 and played == [True, False]


def test_a_substitute_is_not_credited_with_earlier_turns(dunes):
    dunes.play(1)
    dunes.gm("replace dunes Ann 'Cy <cy@rig.test>'")
    dunes.play(2)
    history = dunes.reply("Bob", "history")
    assert "Turn 1, Ann" in history and "Turn 3, Cy" in history
    assert any("Turn 1, Ann" in mail for mail in dunes.mails("Cy"))
    assert not any("Turn 1, Cy" in mail for mail in dunes.mails("Cy") + dunes.mails("Bob"))
    assert [entry["player"] for entry in dunes.show()["log"]] == ["Ann", "Bob", "Cy"]
    dunes.ok(f"export dunes -o {dunes.folder}/replay.html")
    page = (dunes.folder / "replay.html").read_text()
    assert "Turn 1, Ann" in page and "Turn 3, Cy" in page and "Turn 1, Cy" not in page
