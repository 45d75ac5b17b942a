"""With a relay that mails no bounces, a late player may never have had their turn mail."""

import pytest

from pbem.settings import load_settings
from tests.provider import waits_for

QUICK = "--deadline 2h --grace 1h"


@pytest.fixture
def relayed(club):
    club.configure(bounces_by_mail=False)
    return club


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
@pytest.mark.parametrize("ruleset", ["chess", "timbuktu"])
def test_a_loss_on_time_waits_for_the_gms_ruling(relayed, ruleset, policy):
    players = "Ann Bob Cy" if (ruleset, policy) == ("timbuktu", "forfeit") else "Ann Bob"
    relayed.new(ruleset, players=players, more=f"{QUICK} --on-timeout {policy}")
    late = relayed.mover()
    relayed.wait("6h")
    assert "After that, the GM is told." in relayed.last(late)
    assert waits_for(relayed) == ("gm", "late", None)
    (alert,) = relayed.mails("gm")
    assert "check in its log" in alert and '"result dunes"' in alert
    relayed.gm(f"result dunes --last {late} --why 'Out of time'")
    assert late not in relayed.show()["to_move"] + relayed.show()["winners"]
    assert "All is well" in relayed.ok("status")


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
