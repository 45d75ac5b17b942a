"""`result` and `claim`."""

import json

import pytest

from tests import auction
from tests.tournaments.conftest import hall  # noqa: F401


def ratings(club):
    return {row["player"]: row["rating"] for row in json.loads(club.ok("ratings --json"))}


def test_a_running_game_is_awarded_and_then_corrected(dunes):
    dunes.play(2)
    dunes.gm("result dunes --winner Bob --why 'Ann had help'")
    assert (dunes.show()["winners"], ratings(dunes)) == (["Bob"], {"Ann": 1484, "Bob": 1516})
    assert all("Ann had help" in dunes.last(name) for name in ("Ann", "Bob"))
    dunes.gm("result dunes --draw --why 'So had Bob'")
    assert (dunes.show()["result"], ratings(dunes)) == ("draw", {"Ann": 1500, "Bob": 1500})
    dunes.gm("result dunes --last Bob --why 'Only Bob had'")
    assert (dunes.show()["winners"], ratings(dunes)) == (["Ann"], {"Ann": 1516, "Bob": 1484})
    history = " ".join(dunes.ok("history dunes").split())
    assert all(why in history for why in ("Ann had help", "So had Bob", "Only Bob had"))
    assert "rul" in dunes.ok("verify dunes")


def test_a_rewind_takes_a_ruling_back(dunes):
    dunes.play(2)
    dunes.gm("result dunes --winner Bob --why test")
    dunes.gm("rewind dunes --to 2")
    assert (dunes.show()["over"], ratings(dunes)) == (False, {})
    dunes.play()


def test_a_game_that_was_played_out_is_corrected(hall):  # noqa: F811
    hall.new("duel", "duel", "Ann Bob Cy")
    hall.finish("duel", "Ann")
    hall.gm("result duel --last Ann --why 'She saw the cards'")
    assert hall.show("duel")["winners"] == ["Bob", "Cy"]
    assert ratings(hall) == {"Ann": 1484, "Bob": 1508, "Cy": 1508}
    hall.ok("verify duel")


def test_one_of_three_is_put_last_and_the_others_play_on(club):
    club.new(players="Ann Bob Cy")
    club.gm("result dunes --last Ann --why 'She has moved away'")
    assert (club.show()["over"], club.mover()) == (False, "Bob")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--winner Ann", "--why"),
        ("--why x", "--winner or --draw"),
        ("--winner Ann --draw --why x", "--winner or --draw"),
        ("--winner Ann --last Ann --why x", "both first and last"),
        ("--last Ann --last Bob --why x", "both first and last"),
        ("--winner Zed --why x", "Zed"),
        ("--winner Ann --why ' '", "A reason needs"),
    ],
)
def test_a_wrong_ruling_changes_nothing(dunes, flags, cause):
    before = dunes.file().read_text()
    result = dunes.run(f"result dunes {flags}")
    assert result.status and cause in result.err
    assert dunes.file().read_text() == before


def test_a_claim_stands_until_the_gm_rules(dunes):
    assert "gone to the GM" in dunes.reply("Bob", "claim Ann is stalling")
    assert "Ann is stalling" in dunes.last("gm")
    assert not any("stalling" in mail for mail in dunes.mails("Ann"))
    assert "Bob asks for a ruling on dunes" in dunes.run("status").out
    dunes.confirmed("gm", "result dunes --winner Bob --why She didn't play")
    assert "She didn't play" in dunes.last("Ann")
    dunes.ok("status")


@pytest.fixture
def auctions():
    with auction.installed(auction=auction.Auction):
        yield


def test_partners_whose_rivals_resign_are_rated_as_a_team(club, auctions):
    club.new("auction", "sale", "Ann Bob Cy Di")
    club.skip(4, "sale")
    for name in ("Bob", "Di"):
        club.reply(name, "resign")
        club.reply(name, "yes")
    assert club.show("sale")["winners"] == ["Ann", "Cy"]
    assert ratings(club) == {"Ann": 1516, "Cy": 1516, "Bob": 1484, "Di": 1484}


def test_a_draw_leaves_last_whoever_had_left(club):
    club.new(players="Ann Bob Cy")
    club.play(3)
    club.reply("Cy", "resign")
    club.reply("Cy", "yes")
    club.gm("result dunes --draw --why adjourned")
    assert ratings(club) == {"Ann": 1508, "Bob": 1508, "Cy": 1484}


def test_a_claim_follows_its_player_to_a_new_address(dunes):
    dunes.reply("Bob", "claim Ann is stalling")
    dunes.gm("readdress Bob bob2@rig.test")
    assert "asks for a ruling" in dunes.run("status").out


@pytest.mark.parametrize("line", ["result dunes --winner Bob", "result dunes draw"])
def test_a_ruling_that_went_wrong_is_not_passed_on_to_the_claimant(dunes, line):
    dunes.reply("Bob", "claim Ann is stalling")
    assert "--why" in dunes.reply("gm", line)
    assert line not in dunes.last("Bob")
