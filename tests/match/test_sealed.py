"""Rounds in which every seat orders at once. Bids above 9 come only from the tests."""

import hashlib
import hmac
import json

import pytest
import yaml

from pbem.match import file
from pbem.match.example import example_turn
from tests import auction
from tests.club import typed_mail
from tests.provider import waits_for


@pytest.fixture(autouse=True)
def installed(club):
    club.configure(outage="1d")
    with auction.installed(auction=auction.Auction, raffle=auction.Raffle):
        yield


@pytest.fixture
def sale(club):
    club.new("auction", "sale", "Ann Bob Cy", "--deadline 3d --grace 1d")
    return club


def bid(club, **bids):
    for name, amount in bids.items():
        club.reply(name, f"bid {amount}", club.last(name, "sale"))


def log(club):
    return [(entry["player"], entry["orders"]) for entry in club.show("sale")["log"]]


def owing(club):
    return club.show("sale")["to_move"]


def test_every_seat_is_asked_at_once(sale):
    assert owing(sale) == ["Ann", "Bob", "Cy"]
    assert json.loads(sale.ok("list --json"))[0]["to_move"] == ["Ann", "Bob", "Cy"]
    for name in ("Ann", "Bob", "Cy"):
        assert sale.last(name).subject == "[sale] Your turn (1)"
        assert "Nobody sees your orders until all are in." in sale.last(name)


def test_orders_stay_secret_until_the_last_is_in(sale):
    sale.gm("invite eve@rig.test")
    sale.reply("Eve", "watch sale")
    bid(sale, Bob=77)
    assert 'Your sealed orders: "bid 77"' in sale.last("Bob")
    assert "Your orders are sealed. The round waits for Ann, Cy." in sale.last("Bob")
    assert (owing(sale), log(sale), len(sale.mails("Ann"))) == (["Ann", "Cy"], [], 1)
    assert sale.show("sale", "--as Bob")["sealed"] == {"Bob": "bid 77"}
    seen = [sale.reply(name, word) for name in ("Ann", "Eve") for word in ("board", "history")]
    seen = [mail.text + mail.part("html") for mail in seen]
    seen += map(sale.ok, ("show sale", "show sale --json --as Ann", "trace bob@rig.test", "list"))
    assert not any("bid 77" in text for text in seen)
    bid(sale, Cy=12, Ann=13)
    assert log(sale) == [("Ann", "bid 13"), ("Bob", "bid 77"), ("Cy", "bid 12")]
    for name in ("Ann", "Bob", "Cy", "Eve"):
        assert "Turn 1, Ann: bid 13 Turn 2, Bob: bid 77 Turn 3, Cy: bid 12 Bob" in sale.last(name)
    assert sale.last("Bob").subject == "[sale] Your turn (4)"


def test_the_trace_of_a_refusal_does_not_give_the_orders_away(sale):
    assert "90 at most, and not 555" in sale.reply("Bob", "bid 555")
    assert "555" not in sale.ok("trace bob@rig.test") and owing(sale) == ["Ann", "Bob", "Cy"]


def test_orders_can_be_replaced_until_the_round_is_resolved(sale):
    first = sale.last("Ann")
    bid(sale, Ann=11)
    assert "just send others" in sale.reply("Ann", "undo")
    assert "Nothing was played" in sale.reply("Ann", "bid 555")
    assert '"bid 14"' in sale.reply("Ann", "bid 14", first)
    bid(sale, Bob=1, Cy=2)
    assert log(sale)[0] == ("Ann", "bid 14")
    assert "Nothing was played" in sale.reply("Ann", "bid 15", first)
    assert sale.show("sale", "--all")["sealed"] == {}
    assert "cannot be undone" in sale.reply("Ann", "undo")


def test_each_seat_has_its_own_reminder_and_default_orders(sale):
    bid(sale, Bob=11)
    sale.wait("2d", step="6h")
    subjects = [sale.last(name).subject for name in ("Ann", "Bob", "Cy")]
    assert ["Reminder" in subject for subject in subjects] == [True, False, True]
    sale.wait("42h", step="6h")
    assert log(sale) == []
    sale.wait("12h", step="6h")
    assert log(sale) == [("Ann", "bid 0"), ("Bob", "bid 11"), ("Cy", "bid 0")]
    assert "Ann (out of time" in sale.last("Bob") and waits_for(sale, "sale")[1] == "clock"


def test_a_vacation_holds_only_its_own_clock(sale):
    sale.reply("Ann", "vacation 5d")
    bid(sale, Bob=11)
    sale.wait("5d", step="6h")
    assert owing(sale) == ["Ann"] and 'Your sealed orders: "bid 0"' in sale.last("Cy")
    assert "Your time ran out, so orders were sealed for you." in sale.last("Cy")
    sale.reply("Cy", "bid 12")
    bid(sale, Ann=13)
    assert log(sale) == [("Ann", "bid 13"), ("Bob", "bid 11"), ("Cy", "bid 12")]


def test_a_late_seat_forfeits_and_the_bot_completes_the_round(club):
    club.new("auction", "sale", "Ann Bob Cy", "--deadline 1d --grace 0s --on-timeout forfeit")
    bid(club, Ann=11, Bob=12)
    club.wait("30h", step="6h")
    assert club.turn("sale") == 3 and owing(club) == ["Ann", "Bob"]
    assert "Cy ran out of time and forfeited" in club.last("Ann")


def test_the_gm_is_told_of_a_late_seat_until_it_orders(club):
    club.new("auction", "sale", "Ann Bob Cy", "--deadline 1d --grace 0s --on-timeout wait")
    club.reply("Cy", "vacation 5d")
    bid(club, Ann=11)
    club.wait("30h", step="6h")
    assert waits_for(club, "sale") == ("gm", "late", None) and "waits for Bob" in club.last("gm")
    bid(club, Bob=12)
    assert waits_for(club, "sale")[1] == "vacation" and club.run("status").status == 0


def test_a_substitute_orders_afresh_and_the_others_keep_their_clocks(sale):
    bid(sale, Bob=77)
    sale.wait("2d", step="6h")
    sale.gm("replace sale Bob 'Di <di@rig.test>'")
    assert owing(sale) == ["Ann", "Di", "Cy"] and "77" not in sale.last("Di").text.split("SHA")[0]
    sale.wait("54h", step="6h")
    assert owing(sale) == ["Di"]


def test_bots_and_queues_order_as_the_round_opens(club):
    club.new("auction", "sale", "Ann bot Bob")
    assert owing(club) == ["Ann", "Bob"]
    club.reply("Ann", "bid 11\nqueue bid 12")
    bid(club, Bob=13)
    assert owing(club) == ["Bob"] and 'Your sealed orders: "bid 12"' in club.last("Ann")


def test_the_gm_enters_orders_without_publishing_them(sale):
    assert sale.run("move sale --as Cy bid 77").err == "Sealed for Cy: bid 77\n"
    sale.tick()
    assert "The GM entered sealed orders for Cy." in sale.last("Ann")
    assert "bid 77" not in sale.last("Ann") and "bid 77" in sale.last("Cy")


def test_a_seated_gms_look_at_sealed_orders_is_announced(club, monkeypatch):
    monkeypatch.setattr(auction.Auction, "open_hands", lambda _: True)
    club.new("auction", "sale", "gm Bob")
    bid(club, Bob=77)
    assert "bid 77" not in club.reply("gm", "show sale")
    question = club.reply("gm", "show sale --as Bob")
    assert "Please confirm" in question and "bid 77" not in question
    club.gm("show sale --all --json")
    assert "looked at the hand" in club.last("Bob")


def test_chat_that_ends_in_a_bid_is_not_sent_unasked(sale):
    assert "Please confirm" in sale.reply("Ann", "say good luck, bid 77")
    assert "bid 77" not in sale.last("Bob")
    sale.reply("Cy", "say I never bid high")
    assert "I never bid high" in sale.last("Bob")


def test_a_nudge_reaches_all_who_owe_orders(sale):
    bid(sale, Ann=11)
    assert "You have nudged Bob, Cy." in sale.reply("Ann", "nudge")
    assert "Nudge" in sale.last("Bob").subject and "Nudge" in sale.last("Cy").subject


def test_a_rewind_goes_to_the_start_of_a_round_and_drops_sealed_orders(sale):
    bid(sale, Ann=11, Bob=12, Cy=13)
    bid(sale, Ann=14, Bob=15, Cy=16)
    bid(sale, Ann=17)
    refused = sale.run("rewind sale --to 4")
    assert refused.status == 1 and "The round began after turn 3." in refused.err
    sale.gm("rewind sale --to 3")
    assert (sale.turn("sale"), owing(sale)) == (3, ["Ann", "Bob", "Cy"])
    sale.ok("verify sale")


def test_the_dice_of_a_round_mix_every_mail(club):
    club.new("raffle", "sale", "Ann Bob Cy")
    bid(club, Cy=11, Ann=11, Bob=11)
    entries = yaml.safe_load(club.file("sale").read_text())["log"]
    salts = [entry["salt"] for entry in entries]
    assert len(set(salts)) == 3
    digest = hmac.digest(b"test", f"1:{'+'.join(salts)}:0".encode(), hashlib.sha256)
    ticket = int.from_bytes(digest[:8]) % auction.Raffle.TICKETS
    assert club.show("sale")["log"][2]["ticket"] == ticket
    club.ok("verify sale")


def test_a_rival_cannot_work_out_the_example_that_a_seat_is_shown(sale):
    """With all that is public unchanged, the examples differ by the secret seed and by the seat."""
    match = file.load(sale.file("sale").read_bytes(), "sale")
    assert sale.last("Bob").example == example_turn(match, 2)
    games = [match.changed(seed=f"secret {number}") for number in range(10)]
    examples = {tuple(example_turn(game, seat) for game in games) for seat in (1, 2, 3)}
    assert len(examples) == 3
    assert all(len(set(of_a_seat)) > 1 for of_a_seat in examples)


def test_verify_notices_a_changed_order_of_a_round(sale, tmp_path):
    bid(sale, Ann=11, Bob=12, Cy=13)
    forged = tmp_path / "sale.yaml"
    forged.write_text(sale.file("sale").read_text().replace("orders: bid 11", "orders: bid 14"))
    assert sale.run(f"verify {forged}").status == 1


def test_sealed_orders_survive_a_backup_and_are_left_out_of_an_ended_games_file(sale, tmp_path):
    bid(sale, Bob=77)
    sale.ok(f"backup {tmp_path}/saved.tar")
    sale.ok(f"restore {tmp_path}/saved.tar --keep-newer")
    assert sale.show("sale", "--all")["sealed"] == {"Bob": "bid 77"}
    sale.gm("end sale")
    assert b"bid 77" not in sale.last("Ann").file("application/yaml")


def test_an_edit_cannot_seal_illegal_orders(sale):
    bid(sale, Bob=77)
    sale.file("sale").write_text(sale.file("sale").read_text().replace("bid 77", "bid 555"))
    assert "the sealed orders of Bob cannot stand" in sale.run("show sale").err


def test_orders_that_arrive_together_resolve_one_round(sale):
    for name in ("Ann", "Bob", "Cy", "Ann"):
        sale.deliver(typed_mail(name, f"bid {10 + len(name)}", sale.last(name)))
    sale.tick()
    assert (sale.turn("sale"), owing(sale)) == (3, ["Ann", "Bob", "Cy"])


def test_a_team_wins_together(club):
    club.new("auction", "sale", "Ann Bob Cy Di")
    for _ in range(4):
        bid(club, Ann=11, Bob=0, Cy=0, Di=0)
    assert (club.show("sale")["winners"], club.show("sale")["result"]) == (["Ann", "Cy"], "win")
    assert "The team of Ann and Cy has won." in club.last("Bob")
    assert "The last lot is sold." in club.last("Bob")


def test_a_draw_has_no_winner(club):
    club.new("auction", "sale")
    for high in (11, 0, 11, 0):
        bid(club, Ann=high, Bob=10)
    assert (club.show("sale")["winners"], club.show("sale")["result"]) == ([], "draw")
    assert "The game is over. It is a draw." in club.last("Ann")


def test_masked_orders_are_shown_to_their_seat_and_at_the_end(club):
    with auction.installed(masked=auction.Discreet):
        club.new("masked", "sale")
        bid(club, Ann=77)
        assert "Turn 1, Ann: bid ?" in club.last("Bob") and "bid 77" in club.last("Ann")
        assert log(club) == [("Ann", "bid ?")] and "77" not in club.ok("trace ann@rig.test")[-40:]
        club.gm("end sale")
        assert log(club) == [("Ann", "bid 77")]


def test_whoever_has_resigned_is_not_asked_to_replace_the_bots_orders(sale):
    sale.reply("Bob", "resign")
    answer = sale.reply("Bob", "yes")
    assert "The round waits for the orders of Ann, Cy." in answer and "sealed" not in answer


@pytest.mark.parametrize("grace", ["0s", "2h"])
def test_when_all_forfeit_the_order_of_their_clocks_makes_no_winner(club, grace):
    club.new("auction", "sale", more=f"--deadline 1d --grace {grace} --on-timeout forfeit")
    bid(club, Ann=11, Bob=12)
    club.wait("10m")
    club.gm("replace sale Bob 'Di <di@rig.test>'")
    club.wait("23h", step="12h")
    club.wait("200m", step="8m")
    game = club.show("sale")
    assert (game["over"], game["result"], game["winners"]) == (True, "none", [])
    assert "no result" in club.last("Ann") and "All players ran out of time" in club.last("Di")
    assert json.loads(club.ok("ratings --json")) == []


def test_the_trace_withholds_a_subject_that_may_hold_orders(sale):
    sale.reply("Bob", "yes", sale.write("Bob", "bid 77", subject="[sale] bid 77"))
    trace = sale.ok("trace bob@rig.test")
    assert "77" not in trace and "Re: [sale] Please confirm" in trace
    sale.gm("end sale")
    assert "[sale] bid 77" in sale.ok("trace bob@rig.test")
