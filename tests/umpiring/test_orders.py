"""A player's side of an umpired game."""

import pytest

from tests import forms
from tests.club import typed_mail
from tests.umpiring.helpers import MAP, all_order, everything_sent, orders, report

TYPED = [
    "FLEET 2 MOVE Kiel, please.",
    "| Unit |  To   |",
    "1. Hold  the  bridge {2}",
    "----------",
    "To: Berlin",
    "From: Kiel",
    "> 5 ships: flee",
    "--",
    "resign yourselves, Müller!",
    "Thanks",
]
WITH_MORE = (*forms.WITH_WORDS_OF_THEIR_OWN, "german_outlook", "greeting_and_sign_off")


@pytest.mark.parametrize("form", sorted(forms.FORMS.keys() - forms.RETYPED))
def test_orders_survive_each_client(war, form):
    # Between quotes, nothing tells a typed ">" from a quoted one.
    typed = [line for line in TYPED if form != "inline" or line[0] != ">"]
    war.post(forms.FORMS[form](war.last("Ann").original, typed), "Ann")
    stored = orders(war)["orders"]["Ann"]
    if form in WITH_MORE:
        assert "\n".join(typed) in stored and "Annsecret" not in stored
    else:
        assert [line for line in stored.split("\n") if line or form != "inline"] == typed


def test_the_receipt_has_the_orders_as_they_were_typed_and_a_further_reply_replaces_them(war):
    assert MAP in war.reply("Ann", MAP.replace("+", "*") + "\n\n" + MAP).text
    war.reply("Ann", "HOLD")
    assert (orders(war)["orders"], orders(war)["complete"]) == ({"Ann": "HOLD"}, False)


def test_nobody_else_sees_orders_or_private_parts_before_the_end(war):
    war.confirmed("Eve", "watch war")
    all_order(war)
    report(war, "== all ==\nCalm\n== nobody ==\nNotes")
    for line in ("history", "board", "replay", "orders war", "show war --all"):
        war.reply("Eve", line)
        war.reply("Bob", f"{line}\n" * (line in ("history", "board", "replay")) or "board")
    war.write("Bob", "show war --all")
    seen = everything_sent(war, "Bob") + everything_sent(war, "Eve") + war.ok("show war --json")
    assert [word for word in ("Annsecret", "Annorder", "Cyorder", "Notes") if word in seen] == []
    assert "Boborder" in war.reply("Bob", "history", war.last("Bob", "war"))


@pytest.mark.parametrize(
    "text",
    [
        "Thanks!",
        "ok",
        "yes",
        "vacation 2 weaks now",
        "Leave Paris",
        "Please wait",
        "roll 2 d6",
        "Hi Uma,\n\nroll 2d6\n\nAnn",
        "Got it, thanks Uma!",
        "close war",
    ],
)
def test_a_reply_that_is_hardly_orders_replaces_none_unasked(war, text):
    war.reply("Ann", "HOLD")
    war.reply("Ann", text)
    assert orders(war)["orders"] == {"Ann": "HOLD"}


@pytest.mark.parametrize(
    "text",
    [
        "Leave Paris\nBoard ship",
        "Move fleet 2",
        "If Bob attacks then flee",
        "Orders:\nresign",
        "Fleet 1\n> Kiel\nFleet 2",
        "Close ranks",
        "Report position",
    ],
)
def test_orders_may_begin_like_a_command(war, text):
    war.reply("Ann", text)
    assert orders(war)["orders"] == {"Ann": text}


def test_orders_without_a_token_are_kept_whole_for_the_yes(war):
    war.reply("Ann", "yes", war.write("Ann", text := "A  1\n\n  B 2\nboard"))
    assert orders(war)["orders"] == {"Ann": text}


@pytest.mark.parametrize("first", ["say Good luck", "Claim Paris", "gm Hello"])
def test_orders_below_a_message_reach_nobody_unasked(war, first):
    assert "secret orders" in war.reply("Ann", f"{first}\nATTACK BOB")
    assert "ATTACK" not in everything_sent(war, "Bob") + everything_sent(war, "gm")


def test_orders_below_a_command_are_said_to_be_none(war):
    for command in ("vacation 1d", "roll 2d6"):
        assert "gives no orders" in war.reply("Ann", f"{command}\nATTACK BOB")
    assert orders(war)["orders"] == {}


def test_a_reply_to_a_message_is_no_orders(war):
    war.reply("Bob", "say Peace?")
    war.reply("Ann", "Gladly, neighbour")
    assert orders(war)["orders"] == {}


def test_a_line_that_names_another_game_stays_in_the_orders(war):
    war.new()
    war.reply("Ann", text := "Go on\ndunes: red f7", war.last("Ann", "war"))
    assert (orders(war)["orders"], war.turn()) == ({"Ann": text}, 0)


@pytest.mark.parametrize("text", ["", "> Annsecret   here\n"])
def test_a_quoted_report_is_never_orders(war, text):
    mail = war.last("Ann")
    war.post(typed_mail("Ann", text, None if text else mail, To=mail.reply_to), "Ann")
    assert orders(war)["orders"] == {}


def test_long_orders_are_kept_whole_or_refused_whole(war):
    text = "\n".join(f"unit {number} holds" for number in range(9000)) + "\n" + "x " * 8000 + "y"
    war.reply("Ann", text)
    assert "200,000" in war.reply("Ann", text * 2)
    assert orders(war)["orders"] == {"Ann": text}
    assert "verified" in war.ok("verify war")


def test_orders_for_an_earlier_round_are_refused(war):
    old = war.last("Ann")
    all_order(war)
    assert "umpire's report" in war.reply("Cy", "LATE")
    report(war, "== all ==\nNext")
    assert "Nothing was played" in war.reply("Ann", "STALE", old)
    assert orders(war)["orders"] == {}


def test_late_players_have_no_orders_and_lose_nothing_even_in_a_duel(club):
    club.new("umpired", "war", "Ann Bob", "--deadline 1h --grace 0s")
    assert "closes without your orders" in club.last("Ann")
    for number in range(7):
        report(club, f"== all ==\nRound {number}")
        club.wait("2h", "30m")
        assert "Without orders: Ann, Bob" in club.last("gm")
    assert "you have no orders" in club.last("Ann") and not club.show("war")["over"]


def test_wait_keeps_the_round_open_until_its_deadline_and_no_longer(war):
    war.wait("1d")
    war.reply("Ann", "HOLD")
    war.reply("Ann", "wait")
    all_order(war, "Bob Cy")
    assert "stays open until its deadline" in war.last("Cy")
    war.wait("23h")
    war.reply("Ann", "CHANGED")
    assert not orders(war)["complete"] and "Reminder" not in war.last("Bob").subject
    war.wait("1h")
    assert orders(war)["complete"] and orders(war)["orders"]["Ann"] == "CHANGED"


def test_every_roll_goes_to_the_umpire_and_verifies(war):
    answer = war.reply("Ann", "Roll 2d6+1 for the ambush\nwürfel w20")
    first, second = orders(war)["rolls"]
    assert (first["why"], first["total"]) == ("for the ambush", sum(first["faces"]) + 1)
    assert f"2d6+1 = {first['total']}" in answer and second["dice"] == "1d20"
    all_order(war)
    assert "ambush" in war.last("gm") and "ambush" not in everything_sent(war, "Bob")
    assert "verified" in war.ok("verify war")
    war.file("war").write_text(war.file("war").read_text().replace('"1d20"', '"2d20"'))
    assert "Roll 2 is not" in war.run("verify war").err


def test_reports_never_wait_for_a_daily_mail(war):
    war.reply("Ann", "set mail daily")
    all_order(war)
    report(war, "== Ann ==\nAt once")
    assert "At once" in war.last("Ann")


def test_the_last_player_gets_a_receipt_too(war):
    all_order(war)
    assert "Cyorder" in war.last("Cy") and "further reply" not in war.last("Cy")


def test_an_html_table_keeps_its_cells_and_a_list_its_numbers(war):
    cells = "<table><tr><td>Iron</td><td></td><td>30</td></tr></table>"
    body = forms._html(f"{cells}<ol><li>Hold</li><li>Flee</li></ol>")
    war.post(forms._mail(war.last("Ann").original, body), "Ann")
    assert orders(war)["orders"] == {"Ann": "Iron\t\t30\n1. Hold\n2. Flee"}


@pytest.mark.parametrize("change", ["timing war --deadline none", "as Bob vacation 9d"])
def test_nothing_makes_a_round_wait_beyond_the_deadline_that_was_asked_for(war, change):
    war.reply("Ann", "wait")
    all_order(war)
    war.gm(change)
    war.wait("49h")
    assert orders(war)["complete"]


def test_umpiring_one_game_changes_no_orders_in_another(war):
    war.new("umpired", "other", "Bob Cy", "--umpire Ann")
    war.reply("Ann", "End turn\nClose ranks", war.last("Ann", "war"))
    assert orders(war)["orders"] == {"Ann": "End turn\nClose ranks"}
