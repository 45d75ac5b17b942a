"""Time banks."""

import pytest

from pbem.text.times import HOUR


@pytest.fixture
def banked(club):
    club.new(more="--bank 5d --increment 1d")
    return club


def hours(club):
    return [round(seconds / HOUR) for seconds in club.show()["banks"].values()]


def test_a_turn_takes_its_time_from_the_bank_and_adds_the_increment(banked):
    banked.wait("4d", step="2h")
    assert hours(banked) == [24, 120]
    banked.play()
    assert hours(banked) == [48, 120]
    assert "Time left: Ann 2 days, Bob 5 days" in banked.last("Bob")
    banked.play()
    banked.wait("70h", step="2h")
    assert not banked.show()["over"]
    banked.wait("4h")
    assert banked.show()["winners"] == ["Bob"]


def test_a_deadline_beside_the_bank_limits_each_turn(club):
    club.new(more="--bank 30d --deadline 1d")
    club.wait("50h", step="2h")
    assert club.show()["winners"] == ["Bob"]


def test_grace_cannot_be_had_anew_each_turn(club):
    club.new(more="--bank 1d")
    club.wait("40h", step="2h")
    club.play(2)
    club.wait("6h")
    assert not club.show()["over"]
    club.wait("4h")
    assert club.show()["winners"] == ["Bob"]


@pytest.mark.parametrize("cause", ["pause", "outage", "vacation"])
def test_time_that_stands_still_costs_nothing(banked, cause):
    banked.wait("1d", step="2h")
    if cause == "outage":
        banked.clock.now += 72 * HOUR
        banked.tick()
    else:
        banked.gm("pause dunes" if cause == "pause" else "as Ann vacation 3d")
        banked.wait("1d", step="2h")
        assert hours(banked) == [96, 120]
        banked.wait("2d", step="2h")
    if cause == "pause":
        banked.gm("resume dunes")
    banked.wait("2h")
    banked.play()
    assert hours(banked) == [118, 120]


def test_a_turn_during_a_vacation_gains_only_the_increment(banked):
    banked.reply("Ann", "vacation 10d")
    banked.wait("6h")
    banked.play()
    assert hours(banked) == [144, 120]


def test_a_long_turn_is_reminded_each_week_and_a_day_before_its_end(club):
    club.new(more="--bank 20d")
    club.wait("20d", step="2h")
    reminders = [mail for mail in club.mails("Ann") if "A reminder" in mail]
    assert [mail.words.split("you have ")[1].split(" left")[0] for mail in reminders] == [
        "13 days",
        "6 days",
        "1 day",
    ]


def test_the_gm_extends_refills_and_ends_the_banks(banked):
    banked.wait("1d", step="2h")
    banked.gm("extend dunes 2d")
    assert hours(banked) == [144, 120]
    banked.gm("timing dunes --grace 2d")
    assert hours(banked) == [144, 120]
    banked.gm("timing dunes --bank 2d")
    assert hours(banked) == [48, 48]
    banked.gm("timing dunes --bank none --deadline 3d")
    assert hours(banked) == []


def test_the_settings_and_a_member_can_give_a_bank(club):
    club.configure(bank="10d", increment="1d")
    club.new()
    assert hours(club) == [240, 240]
    club.reply("Ann", "create desert own bot bank=2d")
    assert club.show("own")["banks"] == {"Ann": 48 * HOUR}


def test_an_increment_without_a_bank_is_refused(club):
    result = club.run("new desert dunes --player bot --player ann@rig.test --increment 1d")
    assert (result.status, "needs a time bank" in result.err) == (2, True)


def test_a_turn_that_is_taken_back_loses_its_increment(banked):
    banked.play(4)
    assert hours(banked) == [168, 168]
    banked.gm("rewind dunes --to 1")
    assert hours(banked) == [144, 120]
