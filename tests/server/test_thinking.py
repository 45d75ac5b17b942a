"""Bots that need time. Here the hard bot always bids 11, which the quick one never does."""

import itertools
import json
import time
from types import SimpleNamespace

import pytest
import yaml

from pbem.disk import locked
from pbem.engine.transaction import BOT_TURNS
from pbem.mail.read.key import mail_key
from pbem.rules import ProgramFailed, SeenTurn
from pbem.server.server import Server
from pbem.server.thinking import THINKING_TIME, Thinker
from pbem.server.tick import make_pass
from tests import auction
from tests.club import typed_mail
from tests.provider import waits_for


@pytest.fixture(autouse=True)
def installed():
    with auction.installed(auction=auction.Thinking, plain=auction.Discreet):
        yield


@pytest.fixture
def sale(club):
    club.new("auction", "sale", "Ann bot:hard")
    return club


@pytest.fixture
def meanwhile(monkeypatch):
    return lambda act: monkeypatch.setattr(auction.Thinking, "meanwhile", staticmethod(act))


def orders(club, name="sale"):
    return [entry["orders"] for entry in club.show(name, "--all")["log"]]


def test_a_turn_and_the_bots_answer_make_one_mail(sale):
    assert "Players: Ann, Bot (the hard bot)." in sale.last("Ann")
    assert sale.reply("Ann", "bid 3").subject == "[sale] Your turn (3)"
    assert orders(sale) == ["bid 3", "bid 11"]


def test_it_sees_only_what_its_seat_could(sale, meanwhile):
    pasts = []
    meanwhile(pasts.append)
    sale.reply("Ann", "bid 3")
    assert pasts == [[SeenTurn(1, "bid ?", {})]]


def test_it_holds_no_lock_and_other_mail_has_left(sale, meanwhile):
    sale.new("desert", "dunes", "Cy Di")
    seen = []

    def look(past):
        for name in ("work.lock", "mail.lock"):
            with locked(sale.folder / "data" / name, 0) as is_free:
                seen.append(is_free)
        seen.extend([sale.last("Cy").subject, waits_for(sale, "sale"), sale.run("status").status])

    meanwhile(look)
    sale.deliver(typed_mail("Ann", "bid 3", sale.last("Ann")))
    sale.reply("Cy", "help")
    assert seen == [True, True, "[dunes] Commands", ("bot", "thinking", None), 0]


def test_a_thought_about_a_position_that_has_gone_is_dropped(sale, meanwhile):
    meanwhile(lambda past: sale.ok("rewind sale --to 0"))
    sale.reply("Ann", "bid 3")
    assert orders(sale) == []


def test_a_thought_that_a_crash_loses_is_had_again(sale, meanwhile):
    def crash(past):
        raise SystemExit(9)

    meanwhile(crash)
    sale.deliver(typed_mail("Ann", "bid 3", sale.last("Ann")))
    assert sale.run("tick").status == 9 and orders(sale) == ["bid 3"]
    meanwhile(lambda past: None)
    sale.tick()
    assert orders(sale) == ["bid 3", "bid 11"] and "It is your turn" in sale.last("Ann")


def test_the_quick_bot_steps_in_for_one_that_fails(sale, meanwhile):
    meanwhile(lambda past: 1 / 0)
    assert "It is your turn" in sale.reply("Ann", "bid 3") and orders(sale)[1] != "bid 11"
    assert "played the hard one's turn in sale" in sale.last("gm") and "ZeroDivision" in sale.last(
        "gm"
    )


def test_a_paused_game_gets_no_thought_until_it_resumes(sale, meanwhile):
    meanwhile(lambda past: sale.ok("pause sale"))
    sale.reply("Ann", "bid 3")
    assert orders(sale) == ["bid 3"]
    meanwhile(lambda past: None)
    sale.ok("resume sale")
    assert orders(sale) == ["bid 3", "bid 11"]


def test_bots_alone_finish_their_game_at_once(club):
    club.ok("new auction sale --player bot:hard --player BOT:Quick")
    assert club.show("sale")["over"] and orders(club)[::2] == ["bid 11"] * 4


def test_the_stand_in_for_a_late_player_is_the_quick_bot(sale):
    sale.configure(outage="1d")
    sale.wait("102h", step="6h")
    assert orders(sale)[0] != "bid 11" and orders(sale)[1] == "bid 11"


def test_a_hint_can_come_from_either_level(sale):
    assert sale.ok("hint sale --level hard") == "bid 11\n" != sale.ok("hint sale")


@pytest.mark.parametrize(
    "line", ["new auction x --player bot --player bot:expert", "hint sale --level expert"]
)
def test_an_unknown_level_is_refused_with_the_choices(sale, line):
    result = sale.run(line)
    assert result.status == 2 and "expert" in result.err and "quick, hard" in result.err
    assert not sale.file("x").exists()


def test_a_ruleset_with_one_level_plays_that(club):
    club.new("plain", "sale", "Ann bot:hard")
    assert "It is your turn" in club.reply("Ann", "bid 3")


def test_the_daemon_has_another_process_think(club):
    club.new("timbuktu", "race", "Ann bot:hard")
    club.deliver(typed_mail("Ann", "forward 1", club.last("Ann")))
    server = Server(club.config)
    make_pass(server)
    (thinker := Thinker(server)).step()
    assert club.turn("race") == 1
    while not thinker.has_work:
        time.sleep(0.02)
    thinker.step()
    server.close()
    assert club.mover("race") == "Ann" and club.run("status").status == 0


def test_a_hard_bots_dice_are_salted_by_the_mail_that_it_answers(club, monkeypatch):
    monkeypatch.setattr("pbem.games.timbuktu.Timbuktu.bot_at_level", lambda *_: "roll stay")
    club.new("timbuktu", "race", "Ann bot:hard")
    club.deliver(raw := typed_mail("Ann", "forward 1", club.last("Ann")))
    club.tick()
    game = yaml.safe_load(club.file("race").read_text())
    assert (game["log"][-1]["by"], game["log"][-1]["salt"]) == ("bot", mail_key(raw).hex())
    assert "salt" not in game
    club.ok("verify race")


def test_bots_play_only_so_many_turns_under_the_lock_and_in_a_pass(club, monkeypatch):
    def turns():
        return sum(game["turn"] for game in json.loads(club.ok("list --json")))

    seconds = itertools.count(step=THINKING_TIME)  # Each thought takes a pass's whole time.
    monkeypatch.setattr("pbem.server.thinking.time", SimpleNamespace(monotonic=seconds.__next__))
    club.ok(f"tournament desert cup --format league{' --player bot' * 4}")
    assert BOT_TURNS < turns() <= BOT_TURNS + 1 + BOT_TURNS
    while not json.loads(club.ok("standings cup --json"))["over"]:
        before = turns()
        club.tick()
        assert 0 < turns() - before <= 1 + BOT_TURNS
    assert "6 of 6 games verified" in club.ok("verify")


def test_a_command_plays_its_one_game_of_bots_to_the_end(club):
    club.ok("new desert dunes --player bot --player bot")
    assert club.show()["over"] and club.turn() > BOT_TURNS


def test_a_game_of_bots_that_cannot_end_is_reported(club, monkeypatch):
    monkeypatch.setattr("pbem.match.play._MOST_AUTOMATIC_ROUNDS", 15)
    club.gm("new desert dunes --player bot --player bot")
    assert "15 rounds without ending" in club.last("gm") and not club.show()["over"]


def test_hard_hints_by_mail_are_rationed(sale, meanwhile):
    thoughts = []
    meanwhile(thoughts.append)
    for _ in range(3):
        sale.deliver(typed_mail("gm", "hint sale --level hard\n" * 10))
    sale.tick()
    assert len(thoughts) == 2 and "Ask again later" in sale.last("gm")
    sale.wait("1m")
    assert "bid 11" in sale.write("gm", "hint sale --level hard")


def test_an_engine_that_fails_is_told_once_and_rests_for_an_hour(club, meanwhile):
    asked = []

    def hang(*_):
        asked.append(1)
        raise ProgramFailed("No answer")

    meanwhile(hang)
    for name in ("sale", "fair"):
        club.new("auction", name, "Ann bot:hard")
        club.play(1, name)
    assert len(asked) == 1 and len(club.mails("gm")) == 1 and club.turn("fair") >= 2
    meanwhile(lambda *_: asked.append(1))
    club.wait("1h")
    club.new("auction", "last", "Ann bot:hard")
    club.play(1, "last")
    assert len(asked) == 2 and "All is well" in club.ok("status")
