"""A late player may never have had their turn mail: it was delayed, or its bounce was hidden."""

import re

import pytest

from pbem.settings import load_settings
from tests.provider import DEAD, FULL, bounce, waits_for

QUICK = "--deadline 2h --grace 1h"


@pytest.fixture
def relayed(club):
    club.configure(bounces_by_mail=False)
    return club


def delay(club, name, mail=None):
    club.post(bounce(mail or club.last(name), FULL, action="delayed"), name)


@pytest.mark.parametrize(
    ("host", "given", "hears"),
    [
        ("smtp.postmarkapp.com", None, False),
        ("SMTP.eu.Mailgun.org", None, False),
        ("email-smtp.eu-west-1.amazonaws.com", None, True),
        ("smtp.postmarkapp.com", True, True),
        ("smtp.example.org", False, False),
    ],
)
def test_the_relay_is_known_by_its_host_unless_the_settings_say_otherwise(club, host, given, hears):
    club.configure(smtp={"host": host}, bounces_by_mail=given)
    assert load_settings(club.config).hears_of_bounces == hears


@pytest.mark.parametrize("policy", ["auto", "forfeit"])
def test_a_loss_on_time_waits_for_the_gm_and_is_then_a_forfeit(relayed, policy):
    relayed.new("chess", more=f"{QUICK} --on-timeout {policy}")
    assert "No timeout in dunes" in relayed.run("timeout dunes").err
    relayed.wait("6h")
    assert "After that, you lose on time." in relayed.mails("Ann")[-2]
    assert all("time is up for Ann. The GM decides" in relayed.last(n) for n in ("Ann", "Bob"))
    assert waits_for(relayed) == ("gm", "late", None)
    (alert,) = relayed.mails("gm")
    assert "check in its log" in alert and '"timeout dunes"' in alert
    assert "to Ann" in relayed.confirmed("gm", "timeout dunes")
    relayed.tick()
    assert relayed.show()["winners"] == ["Bob"] and "Ann lost on time" in relayed.last("Bob")
    assert "All is well" in relayed.ok("status")


def test_the_rule_that_draws_against_a_bare_king_still_applies(relayed):
    relayed.new("chess", more=f"{QUICK} --option 'fen=4k3/8/8/8/8/8/4P3/4K3 w - - 0 1'")
    relayed.wait("4h")
    assert not relayed.show()["over"]
    relayed.gm("timeout dunes")
    assert relayed.show()["result"] == "draw"


def test_a_move_that_came_before_the_gms_word_is_played(relayed):
    relayed.new("chess", more=QUICK)
    relayed.wait("4h")
    relayed.ok("timeout dunes")
    relayed.send("Ann", "e4")
    assert relayed.turn() == 1 and not relayed.show()["over"]


def test_dismiss_does_not_hide_the_question_and_a_pause_puts_it_off(relayed):
    relayed.new("chess", more=QUICK)
    relayed.wait("4h")
    assert relayed.run("status").out.count('"timeout dunes"') == 1
    relayed.gm("dismiss")
    status = relayed.run("status")
    assert status.status == 1 and '"timeout dunes"' in status.out
    relayed.gm("pause dunes")
    assert "paused" in relayed.run("timeout dunes").err


@pytest.mark.parametrize("cause", ["relay", "Ann", "Bob"])
def test_if_both_are_late_in_a_sealed_round_nobody_wins(club, cause):
    club.configure(bounces_by_mail=cause != "relay")
    club.new("goofspiel", more=QUICK)
    if cause != "relay":
        delay(club, cause)
    club.wait("4h")
    assert all(f"as {name} " in club.run("status").out for name in ("Ann", "Bob"))
    assert "Ann, Bob" in club.run("timeout dunes").err
    club.tick()
    assert club.show()["result"] == "none"


@pytest.mark.parametrize("policy", ["forfeit", "wait"])
def test_the_alert_about_a_late_seat_ends_when_that_seat_moves(relayed, policy):
    relayed.new("goofspiel", more=f"{QUICK} --on-timeout {policy}")
    relayed.wait("4h")
    assert all(any(name in mail for mail in relayed.mails("gm")) for name in ("Ann", "Bob"))
    relayed.send("Ann", relayed.mails("Ann")[0].example)
    status = relayed.run("status").out
    assert "Bob" in status and "Ann" not in status


@pytest.mark.parametrize("players", ["Ann Bob", "Ann Bob Cy"])
@pytest.mark.parametrize("after", ["1h", "150m"])
def test_after_a_delay_only_the_gm_lets_the_time_run_out(club, players, after):
    club.new(players=players, more=QUICK)
    club.wait(after, "30m")
    delay(club, "Ann", club.mails("Ann")[0])
    assert not club.mails("gm") and "No mail waits" in club.ok("outbox")
    club.wait("5h")
    (alert,) = club.mails("gm")
    assert FULL in alert and (club.turn(), club.show()["over"]) == (0, False)
    club.gm("timeout dunes")
    assert club.show()["over"] if players == "Ann Bob" else club.turn() == 1


def test_a_delay_counts_only_for_its_reader_and_for_one_turn(club):
    club.new("chess", more=QUICK)
    delay(club, "Ann")
    club.play(2)
    delay(club, "Bob")
    club.wait("4h")
    assert club.show()["winners"] == ["Bob"] and not club.mails("gm")


def test_a_bounce_that_comes_after_the_overdue_mail_has_left_counts_too(club):
    club.new("chess", more=QUICK)
    club.wait("150m", "30m")
    club.post(bounce(club.mails("Ann")[0], FULL), "Ann")
    club.wait("2h")
    assert waits_for(club) == ("gm", "late", None)


@pytest.mark.parametrize("mail", ["all", "daily"])
def test_the_gm_hears_once_of_reports_that_come_after_the_loss(club, mail):
    club.configure(mail=mail)
    club.new("chess", more=QUICK)
    club.skip(2)
    club.wait("28h")
    assert club.show()["winners"] == ["Bob"]
    turn_mail = [each for each in club.mails("Ann") if "Your turn" in each.subject][-1]
    delay(club, "Ann", turn_mail)
    delay(club, "Ann", turn_mail)
    (told,) = club.mails("gm")
    assert "ann@rig.test has already run out of time in dunes" in told and FULL in told
    club.gm(re.search('"(rewind .*?)"', told.words)[1])
    assert (club.turn(), club.mover()) == (2, "Ann") and "All is well" in club.ok("status")


def test_a_report_after_the_gms_own_word_is_not_told(relayed):
    relayed.new("chess", more=QUICK)
    relayed.wait("4h")
    relayed.gm("timeout dunes")
    delay(relayed, "Ann", relayed.mails("Ann")[0])
    assert len(relayed.mails("gm")) == 1


def test_a_doubt_cannot_win_a_sealed_round_against_a_clock_that_the_gm_let_run(club):
    club.new("goofspiel", more=QUICK)
    club.post(bounce(club.last("Ann"), DEAD), "Ann")
    club.gm("dismiss")
    delay(club, "Bob")
    club.wait("4h")
    assert not club.show()["over"]
    club.gm("timeout dunes")
    assert club.show()["result"] == "none"


def test_a_yes_for_one_late_player_does_not_time_out_the_next(relayed):
    relayed.new("chess", more=QUICK)
    relayed.wait("4h")
    question = relayed.write("gm", "timeout dunes")
    relayed.play(1)
    relayed.wait("4h")
    relayed.send("gm", "yes", question)
    relayed.tick()
    assert waits_for(relayed) == ("gm", "late", None)


def test_a_bounce_that_gives_time_back_ends_the_question(relayed):
    relayed.new("chess", more="--deadline 2h --grace 0")
    relayed.wait("3h")
    relayed.post(bounce(relayed.mails("Ann")[0], FULL), "Ann")
    relayed.wait("15m")
    assert waits_for(relayed) == ("player", "clock", "2026-03-10T17:15Z")
    assert "All is well" in relayed.ok("status")
    relayed.wait("2h")
    assert waits_for(relayed) == ("gm", "late", None)


@pytest.mark.parametrize(
    "lines", [["timing dunes --grace 2h"], ["timeout dunes", "extend dunes 1h"]]
)
def test_more_time_does_not_end_a_doubt(club, lines):
    club.new("chess", more=QUICK)
    delay(club, "Ann")
    club.wait("4h")
    for line in lines:
        club.ok(line)
    club.wait("6h")
    assert waits_for(club) == ("gm", "late", None)


def test_an_umpire_is_asked_too_and_can_decide(club):
    club.gm("invite 'Cy <cy@rig.test>'")
    club.new("umpired", more=f"{QUICK} --umpire Cy")
    (report := club.folder / "report.txt").write_text("== all ==\nThe year is 1901.")
    club.gm(f"report dunes {report}")
    delay(club, "Ann")
    club.send("Bob", "Hold the line")
    club.wait("4h")
    assert "Ann is out of time" in club.last("Cy") and "ann@" not in club.last("Cy")
    assert "may not have arrived" in club.last("Cy")
    club.send("Cy", "close dunes")
    club.send("Cy", "yes")
    assert "All is well" in club.ok("status")
    assert waits_for(club) == ("gm", "report", None)


def test_the_player_can_still_move_at_a_new_address(relayed):
    relayed.new("chess", more=QUICK)
    relayed.wait("4h")
    relayed.gm("readdress Ann new@rig.test")
    relayed.reply("new", "e4", relayed.last("new", "dunes"))
    assert relayed.turn() == 1 and "All is well" in relayed.ok("status")


def test_the_bot_still_stands_in_and_the_gm_hears_when_it_takes_the_seat(relayed):
    relayed.new("chess", players="Ann bot", more="--deadline 1h --grace 0")
    relayed.wait("2h")
    assert relayed.turn() == 4 and not relayed.mails("gm")
    relayed.wait("1h")
    (told,) = relayed.mails("gm")
    assert "Ann missed 3 turns" in told and "check in its log" in told
    relayed.wait("6h")
    assert not relayed.show()["over"] and waits_for(relayed) == ("gm", "late", None)


@pytest.mark.parametrize("lines", ["timeout duel\ntimeout dunes", "timeout dunes\ntimeout duel"])
def test_a_yes_about_two_games_does_not_time_out_the_next_player_of_either(relayed, lines):
    relayed.new("chess", more=QUICK)
    relayed.new("chess", "duel", "Cy Di", QUICK)
    relayed.wait("4h")
    question = relayed.write("gm", lines)
    relayed.play(1)
    relayed.wait("4h")
    relayed.send("gm", "yes", question)
    relayed.tick()
    assert not relayed.show()["over"]


def test_a_late_report_brings_no_advice_to_rewind_a_game_that_has_gone_on(club):
    club.new("chess", more=QUICK)
    club.skip(2)
    club.wait("4h")
    mail = [each for each in club.mails("Ann") if "Your turn" in each.subject][-1]
    assert club.show()["over"]
    club.gm("rewind dunes --to 2")
    club.play(4)
    delay(club, "Ann", mail)
    assert not club.mails("gm")
