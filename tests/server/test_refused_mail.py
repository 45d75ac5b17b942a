"""Mail that is refused or comes back, and who gets the sending quota."""

import pytest

from pbem.mail.transport.base import OverQuota, Rejected
from tests.club import address, typed_mail
from tests.provider import DEAD, FULL, LIMIT, SPAM, alarms, bounce, defer, refusing, waits_for


@pytest.fixture
def refusals(monkeypatch):
    return refusing(monkeypatch)


@pytest.fixture
def quick(club):
    """Ann has two hours for her turn, and then the bot plays it."""
    club.configure(outage="2d")
    club.new(more="--deadline 2h --grace 0 --on-timeout bot")
    return club


def test_a_strangers_address_in_a_refusal_fails_only_that_mail(online):
    online.new()
    online.rig.faults["rcpt"].append("550 5.1.1 <ratelimit@nowhere.test>: no such user")
    online.write("ratelimit@nowhere.test", "help")
    online.play(1)
    assert "Your turn" in online.last("Bob").subject and online.run("status").status == 0


@pytest.mark.parametrize(
    "reply",
    [
        "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; RefuseQuota",
        "550 5.1.8 Access denied, bad outbound sender",
        "554 5.2.252 SendAsDenied",
        "554 5.7.1 Relay access denied",
    ],
)
def test_a_refusal_that_does_not_blame_the_address_is_retried(online, reply):
    online.rig.faults["rcpt"].append(reply)
    online.ok("new desert dunes --player ann@rig.test --player bot --deadline 2h")
    online.run("tick")
    online.wait("30m")
    assert len(online.mails("Ann")) == 1 and online.run("status").status == 0
    assert waits_for(online) == ("player", "clock", "2026-03-10T14:30Z")


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("data", "550 Request failed; Mailbox unavailable"),
        ("data", "550 Requested action not taken: mailbox unavailable"),
        ("rcpt", "550 Requested action not taken: mailbox unavailable"),
        ("rcpt", "550 5.1.2 Domain not found"),
        ("mail", "550 5.1.1 No such user"),
    ],
)
def test_a_refusal_of_all_mail_kills_no_address_costs_no_time_and_is_told(online, stage, reply):
    sounded = alarms(online)
    online.rig.faults[stage].extend([reply] * 1000)
    online.ok("new desert dunes --player ann@rig.test --player bob@rig.test --deadline 2h")
    for _ in range(8):
        online.run("tick")
        online.clock.now += 1800
    status = online.run("status")
    assert status.status == 1 and reply in status.out and "cannot be delivered" not in status.out
    assert reply in "".join(sounded())
    online.rig.faults[stage].clear()
    online.wait("1h")
    assert waits_for(online) == ("player", "clock", "2026-03-10T19:00Z")
    assert online.mails("Ann") and online.mails("Bob") and online.turn() == 0
    assert any(reply in mail for mail in online.mails("gm"))


@pytest.mark.parametrize("mistyped", [False, True])
def test_with_a_dead_address_the_gm_is_told_and_the_policy_applies(club, refusals, mistyped):
    dead = address("anm" if mistyped else "ann")
    refusals[dead] = Rejected("No such user")
    club.new(more="--deadline 1h --grace 0 --on-timeout bot")
    if mistyped:
        club.file().write_text(club.file().read_text().replace(address("ann"), dead))
        club.gm("status")
    club.wait("1h")
    (alert,) = club.mails("gm")
    assert f"{dead} cannot be delivered" in alert and club.turn() == 1


def test_a_deferred_mail_is_told_of_early_given_up_late_and_costs_no_time(quick, refusals):
    defer(refusals, "Bob")
    quick.play(1)
    quick.wait("1h", step="20m")
    assert "does not get through" in quick.last("gm") and quick.run("status").status == 1
    quick.wait("5d", step="12h")
    assert ["given up" in mail for mail in quick.mails("gm")] == [False, True]
    assert waits_for(quick) == ("gm", "fault", None)
    refusals.clear()
    quick.gm("outbox --retry")
    assert waits_for(quick) == ("player", "clock", "2026-03-15T15:00Z")
    assert quick.turn() == 1 and quick.run("status").status == 0


def test_a_deferred_mail_soon_lets_its_recipients_later_mail_pass(quick, refusals):
    defer(refusals, "Bob")
    quick.play(1)
    quick.wait("10m", step="2m")
    refusals.clear()
    assert "It is your turn" in quick.reply("Bob", "board")
    assert waits_for(quick) == ("player", "clock", "2026-03-10T14:10Z")


def test_one_mail_that_always_looks_like_our_quota_pauses_sending_only_once(quick, refusals):
    refusals[address("Ann")] = OverQuota("Daily limit")
    quick.ok("announce dunes hello")
    assert quick.run("tick").status == 75
    for number in range(3):
        quick.wait("31m")
        assert quick.reply("Bob", "board") if number else "hello" in quick.last("Bob")


@pytest.mark.parametrize("reply", [FULL, SPAM, LIMIT])
def test_a_bounced_turn_mail_is_sent_again_and_costs_no_time(quick, reply):
    first = quick.last("Ann")
    quick.wait("1h")
    quick.post(bounce(first, reply), "Ann")
    assert waits_for(quick) == ("mail", "sending", "2026-03-10T13:15Z")
    quick.wait("15m")
    again = quick.mails("Ann")[1]
    assert (again.text, again.reply_to, again.subject) == (
        first.text,
        first.reply_to,
        first.subject,
    )
    assert waits_for(quick) == ("player", "clock", "2026-03-10T15:15Z")
    quick.play(2)
    assert len(quick.mails("Ann")) == 4 and not quick.mails("gm")


@pytest.mark.parametrize(("after", "is_told"), [("1h", False), ("9h", True)])
def test_the_gm_hears_of_a_bounce_that_gives_hours_back(club, after, is_told):
    club.new(more="--bank 10h")
    club.wait(after)
    club.post(bounce(club.mails("Ann")[0], FULL), "Ann")
    told = ["after 9 hours. They get that time back in dunes" in mail for mail in club.mails("gm")]
    assert told == [True] * is_told


def test_a_bounce_is_matched_by_its_token_if_the_message_id_was_changed(quick):
    first = quick.last("Ann")
    quick.post(bounce(first, FULL, first.id.partition(".")[0] + "@relay.test>"), "Ann")
    assert waits_for(quick)[:2] == ("mail", "sending")


def test_a_bounce_is_matched_although_its_mails_token_is_older_than_retention(club):
    club.configure(retention="1d")
    club.new(players="Ann Bob Cy", more="--deadline none")
    club.wait("2d", "12h")
    board = club.reply("Ann", "board")
    club.play(1)
    club.wait("2h")
    club.post(bounce(board, FULL), "Ann")
    club.wait("15m")
    assert club.last("Ann").id == board.id


def test_the_last_mail_of_a_game_comes_again_with_its_file(quick):
    quick.gm("end dunes")
    last = quick.last("Ann")
    quick.post(bounce(last, FULL), "Ann")
    quick.wait("15m")
    assert [mail.raw for mail in quick.mails("Ann")[1:]] == [last.raw, last.raw]


def test_a_bounce_of_other_mail_holds_no_clock(quick):
    quick.deliver(bounce(quick.last("Bob"), FULL))
    quick.deliver(bounce(quick.reply("Ann", "board"), FULL))
    quick.deliver(bounce(quick.last("Ann"), LIMIT, "<aaaabbbbccccdddd.1@rig.test>"))
    quick.tick()
    assert waits_for(quick) == ("player", "clock", "2026-03-10T14:00Z")


def test_a_dead_bounce_is_not_sent_again_and_the_policy_applies(quick):
    quick.post(bounce(quick.last("Ann"), DEAD), "gm")
    quick.wait("1h")
    assert len(quick.mails("Ann")) == 1 and "cannot be delivered" in quick.last("gm")
    quick.wait("1h")
    assert quick.turn() == 1


def test_forged_bounces_pause_nothing_and_come_before_the_gm_at_the_sixth(quick):
    for _ in range(5):
        quick.post(bounce(quick.last("Ann"), LIMIT), "Ann")
        assert waits_for(quick)[0] == "mail" and quick.reply("Bob", "board")
        quick.wait("10m")
        before = len(quick.mails("Ann"))
        quick.deliver(typed_mail("Ann", "board", quick.last("Ann")))  # A new mail to bounce.
        quick.tick()
        assert len(quick.mails("Ann")) > before
    quick.post(bounce(quick.last("Ann"), LIMIT), "Ann")
    assert waits_for(quick)[0] == "gm" and "given up" in quick.last("gm")
    quick.gm("dismiss")
    quick.wait("2h")
    assert quick.turn() == 1


def test_a_player_cannot_bear_out_her_own_bounce_by_moving(quick):
    quick.post(bounce(quick.last("Ann"), LIMIT), "Ann")
    quick.wait("15m")
    quick.reply("Ann", "yes", quick.reply("Ann", "set address ann2@rig.test"))
    quick.deliver(typed_mail("ann2", "yes", quick.last("ann2")))
    quick.tick()
    assert "[dunes]" in quick.last("ann2").subject
    quick.post(bounce(quick.last("ann2"), LIMIT), "ann2")
    assert quick.reply("Bob", "board")


def test_a_block_on_our_account_costs_no_turn_however_long_it_lasts(quick):
    sounded, returned = alarms(quick), {"Ann": 0, "gm": 0}
    for _ in range(30):
        for name, seen in returned.items():
            for mail in quick.mails(name)[seen:]:
                quick.deliver(bounce(mail, LIMIT))
                returned[name] += 1
        quick.wait("1h")
    assert returned["Ann"] > 8 and quick.turn() == 0 and quick.run("status").status == 1
    assert "".join(sounded()).count("The provider returns our mail") == 1
    quick.wait("1h")
    quick.play(1)
    quick.gm("pause dunes")
    quick.wait("7h")
    assert quick.run("status").status == 0


def test_outsiders_share_a_tenth_of_the_quota_and_their_mail_lapses(dunes):
    dunes.configure(limits={"per_day": 50}, outage="2d")
    names = [f"out{number}" for number in range(12)]
    for name in names:
        dunes.deliver(typed_mail(name, "help"))
    dunes.play(1)
    assert sum(len(dunes.mails(name)) for name in names) == 5
    dunes.wait("3h")
    assert dunes.run("status").status == 0
    dunes.wait("22h", step="22h")
    assert "No mail waits" in dunes.ok("outbox")
    assert sum(len(dunes.mails(name)) for name in names) == 5


def test_one_outsider_cannot_use_up_the_others_share(club):
    club.configure(limits={"per_day": 120})
    welcome = club.write("Eve", "help")
    for number in range(14):
        club.reply("Eve", f"set name Eve{number}", welcome)
    assert len(club.mails("Eve")) == 4 and club.write("Fay", "help")


def test_answers_cannot_use_the_fifth_that_is_kept_for_turns_and_alerts(dunes):
    dunes.configure(limits={"per_day": 10})
    answers = [dunes.reply("Ann", "board") for _ in range(10)]
    assert sum(map(bool, answers)) == 8
    dunes.play(1)
    assert "Your turn" in dunes.last("Bob").subject
    dunes.file().write_text("damaged")
    dunes.run("status")
    dunes.tick()
    assert "on hold" in dunes.last("gm")


def test_a_turn_mail_over_the_quota_has_a_known_time(club):
    club.configure(limits={"per_day": 1})
    club.new()
    club.wait("1h")
    club.play(1)
    assert waits_for(club) == ("mail", "sending", "2026-03-11T12:00Z")


@pytest.mark.parametrize("turn_comes_first", [True, False])
def test_a_forged_stop_costs_no_time_while_its_notice_cannot_leave(
    quick, refusals, turn_comes_first
):
    defer(refusals, "Bob")
    quick.play(turn_comes_first)
    quick.write("Bob", "stop")
    quick.play(not turn_comes_first)
    quick.wait("3h")
    assert quick.turn() == 1
    refusals.clear()
    quick.wait("1h")
    assert any("Your turn" in mail.subject for mail in quick.mails("Bob"))


def test_a_server_that_is_down_is_not_blamed_on_a_mail_that_was_deferred_before(online):
    online.rig.faults["rcpt"].append(FULL)
    online.ok("new desert dunes --player ann@rig.test --player bot")
    online.tick()
    online.rig.stop_smtp()
    assert (online.run("tick").status, online.run("status").status) == (75, 1)
