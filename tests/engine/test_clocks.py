import pytest

from tests.club import typed_mail


@pytest.fixture
def dunes(club):
    club.configure(outage="7h", on_timeout="bot")
    club.new()
    return club


def subjects(club, name):
    return [mail.subject.removeprefix("[dunes] ") for mail in club.mails(name)]


def wait(club, duration):
    club.wait(duration, step="6h")


def test_reminder_then_notice_then_grace_then_the_bot(dunes):
    assert "Deadline: Fri 13 Mar 2026 12:00 UTC" in dunes.last("Ann")
    wait(dunes, "47h")
    assert len(dunes.mails("Ann")) == 1
    wait(dunes, "1h")
    assert "you have 1 day left" in dunes.last("Ann")
    wait(dunes, "1d")
    assert "still play until Sat 14 Mar 2026 12:00 UTC" in dunes.last("Ann")
    wait(dunes, "23h")
    assert dunes.turn() == 0
    overdue = dunes.last("Ann")
    wait(dunes, "1h")
    assert subjects(dunes, "Ann") == [
        "Your turn (1)",
        "Reminder: your turn",
        "Overdue: your turn",
        "Waiting for Bob (2)",
    ]
    assert "out of time, so the bot played" in dunes.last("Bob")
    dunes.play(1)
    assert "before your last turn" in dunes.reply("Ann", dunes.hint(), overdue)


def test_no_deadline(club):
    club.configure(outage="30d")
    club.new(more="--deadline none")
    club.wait("60d", step="20d")
    assert len(club.mails("Ann")) == 1 and "Deadline" not in club.last("Ann")
    assert club.run("extend dunes 1d").status == 1


def test_forfeit(club):
    club.new(more="--deadline 1h --grace 0 --on-timeout forfeit")
    club.wait("1h")
    assert club.show()["winners"] == ["Bob"] and "forfeited" in club.last("Ann")


def test_wait_tells_the_gm_once_until_the_turn_is_played(club):
    club.new(more="--deadline 1h --grace 1h --on-timeout wait")
    club.wait("6h")
    (alert,) = club.mails("gm")
    assert "waits for Ann" in alert and club.turn() == 0 and club.run("status").status == 1
    club.play(1)
    assert club.run("status").status == 0


def test_three_misses_hand_the_seat_to_the_bot_until_the_player_returns(club):
    club.new(more="--deadline 1h --grace 0 --on-timeout bot")
    for _ in range(3):
        club.wait("1h")
        club.play(1)
    assert club.turn() == 7 and "Ann missed 3 turns running" in club.mails("Bob")[-2]
    assert "Ann is back" in club.reply("Ann", "board")
    club.play(1)
    assert club.mover() == "Ann"


def test_a_lone_absent_player_loses_one_turn_a_deadline_and_not_the_whole_game(club):
    club.new(players="Ann bot", more="--deadline 1h --grace 0")
    club.wait("5h")
    assert club.turn() == 10


def test_times_are_in_the_players_zone_across_summer_time(dunes):
    assert 'Did you mean "Europe/Berlin"?' in dunes.reply("Ann", "set zone Europe/Berln")
    assert "Deadline: Fri 13 Mar 2026 13:00 CET" in dunes.reply("Ann", "set zone europe/berlin")
    dunes.gm("extend dunes 16d")
    assert "Deadline: Sun 29 Mar 2026 14:00 CEST" in dunes.last("Ann")
    assert "Deadline: Sun 29 Mar 2026 12:00 UTC" in dunes.last("Bob")


def test_vacation_covers_the_running_turn_and_later_ones_within_an_allowance(dunes):
    assert "You have 30 days of vacation left" in dunes.reply("Ann", "vacation 31d")
    wait(dunes, "1d")
    assert "Deadline: Mon 23 Mar 2026 12:00" in dunes.reply("Ann", "vacation 10 days")
    assert "Ann is on vacation" in dunes.last("Bob") and "on vacation" in dunes.reply(
        "Bob", "nudge"
    )
    wait(dunes, "4d")
    answer = dunes.reply("Ann", "vacation off")
    assert "26 days of vacation left" in answer and "Deadline: Tue 17 Mar 2026 12:00" in answer
    dunes.reply("Bob", "vacation 5d")
    dunes.play(1)
    assert "Deadline: Mon 23 Mar 2026 12:00" in dunes.last("Bob")


def test_a_pause_costs_no_time_and_takes_no_turns(dunes):
    wait(dunes, "1d")
    dunes.gm("pause dunes")
    assert "paused" in dunes.reply("Ann", dunes.hint()) and dunes.turn() == 0
    wait(dunes, "5d")
    dunes.gm("resume dunes")
    assert "Deadline: Wed 18 Mar 2026 12:00" in dunes.last("Ann") and dunes.turn() == 0


@pytest.mark.parametrize(("days", "deadline"), [(30, "Sun 12 Apr 2026"), (-30, "Wed 11 Feb 2026")])
def test_a_jump_of_the_clock_costs_no_time(dunes, days, deadline):
    wait(dunes, "1d")
    dunes.clock.now += days * 86400
    dunes.tick()
    assert len(dunes.mails("Ann")) == 1
    assert f"Deadline: {deadline} 12:00" in dunes.reply("Ann", "board")


def test_no_deadline_fires_while_imap_is_down_and_the_time_is_given_back(online):
    online.configure(on_timeout="bot")
    online.new(more="--deadline 2h --grace 0")
    online.rig.stop_imap()
    for _ in range(4):
        online.clock.now += 3600
        assert online.run("tick").status == 75
    online.rig.start_imap()
    online.wait("2h")
    assert online.turn() == 0
    online.wait("1h")
    assert online.turn() == 1


def test_the_clock_starts_when_the_mail_has_left(online):
    online.rig.stop_smtp()
    online.ok("new desert dunes --player ann@rig.test --player bot --deadline 2h --grace 0")
    for _ in range(4):
        online.clock.now += 3600
        assert online.run("tick").status == 75
    online.rig.start_smtp()
    online.tick()
    online.wait("119m")
    assert online.turn() == 0
    online.wait("1m")
    assert online.turn() == 2


def test_a_move_waiting_in_the_mailbox_beats_the_timeout(club):
    club.new(more="--deadline 1h --grace 0")
    club.deliver(
        typed_mail("Ann", "red a4", club.last("Ann"), Date="Mon, 1 Jan 2035 00:00:00 +0000")
    )
    club.wait("90m", step="90m")
    assert club.show()["log"] == [{"player": "Ann", "orders": "red a4"}]


def test_a_substitute_gets_the_whole_time_for_the_turn(dunes):
    wait(dunes, "2d")
    dunes.gm("replace dunes Ann 'Cy <cy@rig.test>'")
    assert "Deadline: Sun 15 Mar 2026 12:00 UTC" in dunes.last("Cy")
    wait(dunes, "2d")
    assert "you have 1 day left" in dunes.last("Cy") and dunes.turn() == 0


def test_a_pause_after_the_time_ran_out_leaves_an_hour_to_move(club):
    club.new(more="--deadline 1h --grace 10m")
    club.wait("65m", "5m")
    club.clock.now += 600
    club.gm("pause dunes")
    club.gm("resume dunes")
    club.wait("55m", "5m")
    assert not club.show()["over"]
    club.wait("10m", "5m")
    assert club.show()["winners"] == ["Bob"]


def test_any_new_timing_starts_the_turn_afresh(club):
    club.new(players="Ann Bob Cy", more="--deadline 4h --grace 0")
    club.wait("3h")
    club.gm("timing dunes --on-timeout bot")
    club.wait("3h")
    assert club.turn() == 0


def test_rewinding_a_loss_with_an_empty_bank_leaves_an_hour_to_move(club):
    club.new(more="--bank 2h --grace 1h")
    club.play(2)
    club.wait("4h", "30m")
    assert club.show()["winners"] == ["Bob"]
    club.gm("rewind dunes --to 2")
    club.wait("55m", "5m")
    club.play(1)
    assert club.turn() == 3
