"""A club on a real Postfix, set up as docs/hosting.md says."""

import smtplib
from email import message_from_bytes
from pathlib import Path

import pytest
import yaml

from tests.club import Club, typed_mail
from tests.mailrig import HOST, mail_rig
from tests.postfix import postfix

pytestmark = pytest.mark.slow


class OwnServer(Club):
    """Players' mail comes by SMTP, and theirs leaves through Postfix for the rig."""

    def __init__(self, folder, clock, rig, server):
        super().__init__(folder, clock)
        self.rig, self.server = rig, server
        where = f"--smtp {HOST}:{server.port} --inbox {server.maildir}"
        self.ok(
            f"init --force --provider postfix --address judge@club.example --gm gm@rig.test {where}"
        )
        self.settings = yaml.safe_load(self.config.read_text())

    def deliver(self, raw):
        with smtplib.SMTP(HOST, self.server.port, "players.test") as client:
            client.send_message(message_from_bytes(raw))
        self.server.settle()

    def tick(self):
        super().tick()
        self.server.settle()


@pytest.fixture(scope="module")
def servers():
    with mail_rig(auth_required=False) as rig, postfix(rig.smtp_port) as server:
        yield rig, server


@pytest.fixture
def own(tmp_path, clock, servers):
    rig, server = servers
    for folder in (server.maildir, rig.root / "mail"):
        for path in filter(Path.is_file, folder.rglob("*")):
            path.unlink()
    return OwnServer(tmp_path, clock, rig, server)


def test_doctor_passes_and_a_game_is_played_through_plus_addresses(own):
    report = own.ok("doctor")
    assert all(f"ok   {topic}" in report for topic in ("plus-addressing", "processed", "smtp"))
    own.new()
    mail = own.last("Ann")
    assert mail.reply_to.startswith("judge+")
    own.post(typed_mail("Ann", own.hint(), mail, In_Reply_To=None), "Ann")
    own.play(2)
    assert own.turn() == 3 and "All is well" in own.ok("status")


def test_its_bounce_of_a_dead_address_reaches_the_gm_and_costs_no_game(own):
    own.rig.faults["rcpt"].extend(["550 5.1.1 <ann@rig.test>: No such user"])
    own.new("chess", players="Ann bot")
    own.tick()
    assert "ann@rig.test" in own.last("gm") and "No such user" in own.last("gm")
    assert own.run("status").status == 1


def test_its_bounce_of_a_full_mailbox_is_sent_again(own):
    own.rig.faults["rcpt"].extend(["552 5.2.2 Mailbox full"])
    own.new(players="Ann bot")
    own.tick()
    assert not own.mails("Ann")
    own.wait("20m", "10m")
    own.play()
    assert own.turn() == 2 and not own.mails("gm")


def test_a_mail_that_is_stuck_in_its_queue_costs_no_game(own):
    own.rig.faults["rcpt"].extend(["451 4.3.0 Try again later"] * 1000)
    own.new("chess", more="--deadline 2h --grace 0")
    own.server.wait_until(lambda: len(list(own.server.maildir.glob("new/*"))) == 2)
    own.rig.faults["rcpt"].clear()
    own.server.wait_until(lambda: own.mails("Ann") and own.mails("Bob"))
    own.wait("3h")
    assert "Try again later" in own.last("gm") and '"timeout dunes"' in own.last("gm")
    own.play()
    assert own.turn() == 1 and "All is well" in own.ok("status")


@pytest.mark.parametrize("player", ["nobody-here@club.example", "ann@nowhere.test"])
def test_an_address_that_it_refuses_at_once_is_reported(own, player):
    own.gm(f"new desert dunes --player {player} --player bot")
    own.tick()
    assert player in own.last("gm")
