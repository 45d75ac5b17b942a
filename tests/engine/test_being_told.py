"""A clock runs only for someone who has been told."""

from contextlib import closing
from functools import partial

import pytest

from pbem.engine.alerts import alert
from pbem.mail.transport.base import Rejected
from pbem.server.server import Server
from pbem.server.transact import transact
from tests.club import address, typed_mail
from tests.provider import DEAD, SPAM, bounce, defer, refusing, waits_for


@pytest.fixture
def refusals(monkeypatch):
    return refusing(monkeypatch)


@pytest.fixture
def duel(club):
    """Ann has two hours for her turn, and then she loses on time."""
    club.configure(outage="2d")
    club.new(more="--deadline 2h --grace 0")
    return club


def edit_out_the_pause(club):
    club.file().write_text(club.file().read_text().replace("paused: true\n", ""))
    club.gm("status")


@pytest.mark.parametrize("resume", [lambda club: club.gm("resume dunes"), edit_out_the_pause])
def test_a_clock_that_resumes_waits_for_the_mail_that_says_so(duel, refusals, resume):
    duel.wait("1h")
    duel.gm("pause dunes")
    defer(refusals, "Ann")
    resume(duel)
    duel.wait("5h")
    assert "Paused" in duel.last("Ann").subject and waits_for(duel)[:2] == ("mail", "sending")
    refusals.clear()
    duel.gm("outbox --retry")
    assert waits_for(duel) == ("player", "clock", "2026-03-10T19:00Z")


def test_so_it_does_after_a_hold_that_the_mover_was_told_of(duel, refusals):
    duel.file().write_text("")
    assert "on hold" in duel.reply("Ann", "red z99")
    defer(refusals, "Ann")
    duel.gm("revert dunes")
    duel.wait("5h")
    assert not duel.show()["over"] and waits_for(duel)[:2] == ("mail", "sending")


def bounce_everything(club, reply, hours):
    returned = 0
    for _ in range(hours):
        for mail in club.mails("Ann")[returned:]:
            club.deliver(bounce(mail, reply))
            returned += 1
        club.tick()
        club.wait("1h")


@pytest.mark.parametrize("reply", ["552 5.2.2 Mailbox full", SPAM, DEAD])
def test_while_all_mail_bounces_the_clock_stands_until_the_gm_decides(duel, reply):
    bounce_everything(duel, reply, 60)
    assert not duel.show()["over"] and waits_for(duel) == ("gm", "fault", None)
    assert "stands" in duel.last("gm") and duel.run("status").status == 1
    assert "Ann's clock in dunes now runs" in duel.run("dismiss").err
    duel.wait("2h")
    assert duel.show()["winners"] == ["Bob"]


def test_the_gm_decides_once_for_the_turn(club):
    club.configure(outage="2d")
    club.new(more="--deadline 2h --grace 2h")
    bounce_everything(club, DEAD, 1)
    club.gm("dismiss")
    bounce_everything(club, DEAD, 5)
    assert club.show()["winners"] == ["Bob"]


def test_nobody_loses_on_time_whose_address_is_refused_as_dead(club, refusals):
    refusals[address("ann")] = Rejected("No such user")
    club.new(more="--deadline 1h --grace 0")
    club.wait("5h")
    assert not club.show()["over"] and "cannot be delivered" in club.last("gm")
    club.gm("readdress Ann ann@work.test")
    assert waits_for(club) == ("player", "clock", "2026-03-10T18:00Z")
    club.post(typed_mail("ann@work.test", club.hint(), club.last("ann@work.test", "dunes")), "Bob")
    assert club.turn() == 1


def test_dismissing_another_alert_starts_no_clock(duel):
    duel.post(bounce(duel.last("Ann"), DEAD), "gm")
    with closing(Server(duel.config)) as server:
        transact(server, partial(alert, key="erasure", text="Look into a file."))
    assert "Ann's clock in dunes still stands" in duel.run("dismiss").err
    duel.wait("5h")
    assert not duel.show()["over"] and duel.run("status").status == 1
    assert "Ann's clock in dunes now runs" in duel.run("dismiss").err


def test_a_mover_is_told_afresh_if_a_new_rival_makes_lateness_lose(club):
    club.new(players="Ann bot", more="--deadline 2h --grace 2h")
    club.wait("3h")
    club.gm("replace dunes Bot 'Cy <cy@rig.test>'")
    assert "you lose on time" in club.last("Ann")
    club.wait("2h")
    assert not club.show()["over"]
