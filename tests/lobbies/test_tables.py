"""Games that wait for players: the GM's tables, a creator's powers, and who hears of them."""

import json
import re

import pytest
import yaml

from pbem.commands.grammar import as_hosts_command
from pbem.rules import Dice


@pytest.fixture
def members(club):
    for name in ("Ann", "Bob", "Cy"):
        club.ok(f"invite '{name} <{name.lower()}@rig.test>'")
    club.ok("invite 'Di van Dam <di@rig.test>'")
    club.tick()
    yield club
    for name in ("ann", "bob", "cy", "di"):
        for mail in club.mails(name):
            assert set(re.findall(r"(\w+)@rig\.test", mail.text)) <= {name, "judge"}, mail


def test_the_gm_opens_a_table_without_a_seat_and_members_fill_it(members):
    members.gm("open timbuktu race --seats 3 --player cy@rig.test --deadline 2d --option rated=no")
    assert "The game is not rated" in members.last("Cy") and "2 days" in members.last("Cy")
    assert "free seats: 2 of 3; players: Cy; rated: no" in members.reply("Ann", "games")
    members.reply("Ann", "join race")
    members.reply("Bob", "join race")
    assert members.show("race")["players"] == ["Cy", "Ann", "Bob"]
    assert "The game is not rated" in members.last("Ann") and members.mails("gm") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("desert t --seats 9", "is for 2 to 5 players, not 9"),
        ("desert t --seats two", "--seats must be a number"),
        ("desert t --seats 2 --player bot --player bot --player bot", "at least 3"),
        ("desert t", "--seats is missing"),
        ("desert t --seats 2 --option rated=maybe", "Choose from: yes, no"),
        ("dessert t --seats 2", "desert"),
    ],
)
def test_a_table_that_cannot_be_is_refused(club, line, cause):
    result = club.run(f"open {line}")
    assert result.status == 2 and cause in result.err
    assert "No games" in club.ok("list")


def test_a_waiting_game_is_shown_listed_and_called_off(members):
    members.reply("Ann", "create desert dunes Bob players=3")
    shown = members.ok("show dunes")
    assert "yet to answer: Bob" in shown and "Free seats: 1 of 3" in shown
    game = members.show()
    assert (game["players"], game["invited"], game["seats"]) == (["Ann"], ["Bob"], 3)
    assert "Free seats: 1 of 3" in members.write("gm", "show dunes")
    assert "no board or hands" in members.run("show dunes --all").err
    assert "2 more players" in members.ok("list")
    assert json.loads(members.ok("list --json")) == []
    assert [each["open"] for each in json.loads(members.ok("list --json --all"))] == [True]
    invitation = members.last("Bob")
    members.gm("end dunes")
    assert "the GM has called it off" in members.last("Ann")
    assert "no open game" in members.reply("Bob", "yes", invitation)
    members.new()


def test_a_new_name_reaches_a_game_that_waits_for_players(members):
    members.reply("Ann", "create desert dunes players=3")
    members.reply("Ann", "set name Annie")
    assert members.show()["players"] == ["Annie"]


def test_a_gms_table_that_never_fills_is_reported(club):
    club.configure(outage="9d")
    club.gm("open desert dunes --seats 2")
    club.wait("16d", step="8d")
    assert "did not fill" in club.last("gm")


def test_games_shows_a_held_seat_as_an_invitation(members):
    members.reply("Ann", "create desert dunes Bob")
    mine, others = members.reply("Bob", "games"), members.reply("Cy", "games")
    assert 'YOUR INVITATIONS, for "join NAME" or "leave NAME" Game: dunes' in mine
    assert "0 of 2" not in mine and "dunes" not in others


@pytest.mark.parametrize(
    ("words", "game", "invited"),
    [
        ("dunes bob, CY", "dunes", ["Bob", "Cy"]),
        ("with Di van Dam and Bob", "desert-1", ["Di van Dam", "Bob"]),
        ('"Di van Dam" dunes', "dunes", ["Di van Dam"]),
        ("ann Bob", "ann", ["Bob"]),
    ],
)
def test_create_takes_members_by_name(members, words, game, invited):
    members.reply("Ann", f"create desert {words}")
    assert members.show(game)["invited"] == invited


def test_a_name_that_cannot_be_invited_is_refused_without_an_address(members):
    members.confirmed("Cy", "stop")
    for words, cause in {
        "dunes Bbo": "Bob",
        "with Bbo": "Bob",
        "dunes Bob bob": "Bob has a seat or an invitation already",
        "dunes Cy": "Cy has asked for no mail",
    }.items():
        answer = members.reply("Ann", f"create desert {words}")
        assert "Not done" in answer and cause in answer
    assert "No games" in members.ok("list")


def test_the_creator_invites_later_and_adds_a_bot(members):
    members.reply("Ann", "create timbuktu race players=4")
    assert "yet to answer: Bob, Cy" in members.reply("Ann", "invite Bob and Cy")
    assert "Only its creator" in members.reply("Bob", "add bot")
    assert "(the hard bot)" in members.reply("Ann", "Add a hard bot, please")
    assert "has 0 free seats" in members.reply("Ann", "add bot")
    members.reply("Bob", "join race")
    assert "only they can leave" in members.reply("Ann", "uninvite Bob")
    members.reply("Ann", "uninvite cy")
    members.gm("add race bot")
    assert members.show("race")["players"] == ["Ann", "Bob", "Bot", "Bot2"]


@pytest.mark.parametrize(
    ("line", "in_a_game", "meant"),
    [
        ("Let's start!", False, "begin"),
        ("remove Bob", False, "uninvite Bob"),
        ("shuffle the seats", False, "shuffle"),
        ("invite Bob to g2", True, "add Bob to g2"),
        ("add Bob to dunes", True, "add Bob to dunes"),
        ("invite me", False, "invite me"),
        ("start f7", True, "start f7"),
        ("add a camel to f7", True, None),
        ("Begin with red", True, None),
    ],
)
def test_everyday_words_are_commands_only_where_they_cannot_be_a_turn(line, in_a_game, meant):
    assert as_hosts_command(line, in_a_game, is_gm=False) == meant


def test_a_short_handed_start_makes_the_set_up_again(members):
    members.reply("Ann", "create desert dunes Cy players=5")
    assert "is for 2 to 5 players, not 1" in members.reply("Ann", "begin")
    members.reply("Bob", "join dunes")
    assert '"begin"' in members.reply("Ann", "start")
    members.reply("Ann", "start dunes")
    members.new(name="pair")
    setups = [yaml.safe_load(members.file(g).read_text())["setup"] for g in ("dunes", "pair")]
    assert members.show()["players"] == ["Ann", "Bob"] and setups[0] == setups[1]
    assert "already started" in members.reply("Cy", "yes")


def test_shuffled_seats_follow_from_the_games_seed(members):
    members.reply("Ann", "create timbuktu race bot bot bot players=5")
    assert "drawn by lot" in members.reply("Ann", "shuffle")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pbem.lobbies.lifecycle.new_seed", lambda: "lot")
        members.reply("Bob", "join race")
    joined = ["Ann", "Bot", "Bot2", "Bot3", "Bob"]
    assert members.show("race")["players"] == Dice("lot", "seats").shuffled(joined) != joined


def test_only_those_who_asked_hear_of_an_open_table(members):
    for name in ("Ann", "Bob"):
        members.reply(name, "set tables on")
    members.reply("Ann", "create desert closed Cy")
    members.reply("Ann", "create desert dunes")
    assert [mail.subject for mail in members.mails("Bob")[2:]] == [
        "[dunes] An open game of Through the Desert"
    ]
    assert len(members.mails("di")) == 1
    members.reply("Bob", "yes")
    assert members.show()["players"] == ["Ann", "Bob"]


def test_the_gm_changes_a_running_games_timing(dunes):
    dunes.gm("timing dunes --deadline 2h --grace 1h --on-timeout forfeit")
    assert "Each turn has 2 hours. After 1 hour of grace, you lose on time" in dunes.last("Bob")
    assert "already" in dunes.run("timing dunes --grace 1h").err
    assert dunes.run("timing dunes").status == dunes.run("timing dunes --grace soon").status == 2
    dunes.wait("2h")
    assert not dunes.show()["over"]
    dunes.wait("2h")
    assert dunes.show()["winners"] == ["Bob"]


def test_a_change_of_policy_keeps_an_extension(dunes):
    dunes.gm("extend dunes 5d")
    deadline = re.search("Deadline: .*", dunes.ok("show dunes"))[0]
    dunes.gm("timing dunes --on-timeout wait")
    assert deadline in dunes.ok("show dunes")


def test_the_timing_of_a_waiting_game_changes_too(members):
    members.gm("open desert dunes --seats 3 --player ann@rig.test --player bot")
    members.gm("timing dunes --deadline none")
    assert "Turns have no deadline" in members.last("Ann")
    members.gm("begin dunes")
    assert "Deadline:" not in members.ok("show dunes") and members.mover() == "Ann"
