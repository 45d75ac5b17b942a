"""What makes the question about a turn cheap: one tap, `send`, signatures, and no lost game."""

import html
import re
from urllib.parse import unquote

import pytest

from tests.club import typed_mail

SIGNATURE = "\n\nAnn\nTreasurer, Mill Road Games Club\n0123 456789"


@pytest.fixture
def race(club):
    club.configure(outage="1d")
    club.new("timbuktu", "dunes", more="--deadline 2d --grace 1d")
    return club


def played(club):
    return [(entry["orders"], entry.get("by", "player")) for entry in club.show()["log"]]


def test_the_question_quotes_what_was_not_understood_and_has_a_button_for_each_answer(race):
    asked = race.reply("Ann", "forward 3\n\nThe cat is ill.")
    assert '"forward 3"' in asked and 'This was not understood: "The cat is ill."' in asked
    links = re.findall(r'href="mailto:([^?]+)\?subject=([^&]*)&amp;body=(\w+)"', asked.part("html"))
    assert [body for *_, body in links[:3]] == ["yes", "send", "no"] and race.turn() == 0
    to, subject, body = (unquote(html.unescape(each)) for each in links[0])
    race.post(f"From: ann@rig.test\nTo: {to}\nSubject: {subject}\n\n{body}\n".encode(), "Ann")
    assert played(race) == [("forward 3", "player")]
    assert not any("cat" in mail for mail in race.mails("Bob"))


def test_send_plays_the_turn_and_passes_the_remark_on(race):
    race.reply("Ann", f"forward 3\n\nThe cat is ill.{SIGNATURE}")
    race.reply("Ann", f"send{SIGNATURE}")
    assert race.turn() == 1
    (message,) = [mail for mail in race.mails("Bob") if "Message from Ann" in mail]
    assert "The cat is ill." in message and "Treasurer" not in message


def test_a_remark_that_we_quoted_still_keeps_a_turn_back_when_it_comes_again(race):
    for _ in range(2):
        race.reply("Ann", "forward 3\n\nI have a wish here.\n\nPS Enter it after Bob has answered.")
    race.reply("Ann", "forward 3\n\nPS Enter it after Bob has answered.")
    assert race.turn() == 0


def test_send_gives_no_sealed_order_away(club):
    club.new("goofspiel")
    club.reply("Ann", "What a dreary day, so bid 11. Lovely cake though!")
    club.reply("Ann", "send")
    (message,) = [mail for mail in club.mails("Bob") if "Message from Ann" in mail]
    assert "Lovely cake" in message and "bid 11" not in message
    assert club.show()["to_move"] == ["Bob"]


def test_a_signature_costs_one_question_and_is_stored_as_a_hash(race):
    assert "asked about only once" in race.reply("Ann", f"forward 3{SIGNATURE}")
    race.reply("Ann", f"yes{SIGNATURE}")
    race.reply("Bob", "forward 1")
    race.reply("Ann", f"forward 1{SIGNATURE}")
    assert race.turn() == 3
    race.reply("Bob", f"forward 1{SIGNATURE}")
    assert race.turn() == 3


def test_a_signature_of_a_turn_that_was_declined_is_not_remembered(race):
    race.reply("Ann", f"forward 3{SIGNATURE}")
    race.reply("Ann", "no")
    race.reply("Ann", f"forward 2{SIGNATURE}")
    assert race.turn() == 0


def test_a_yes_with_a_new_signature_counts_the_second_time(race):
    race.reply("Ann", "foward 3")
    assert "still open" in race.reply("Ann", f"yes{SIGNATURE}") and race.turn() == 0
    race.reply("Ann", f"yes{SIGNATURE}")
    assert race.turn() == 1


def test_with_confirm_off_an_opening_order_is_played_whatever_follows(race):
    assert "You give up being asked" in race.reply("Ann", "set confirm off")
    race.reply("Ann", "Busy day.\nforward 3")
    assert race.turn() == 0
    assert "not passed on" in race.reply("Ann", "forward 3\nBusy day.") and race.turn() == 1
    race.reply("Bob", "forward 1")
    race.reply("Ann", "set confirm on")
    race.reply("Ann", "forward 1\nBusy day.")
    assert race.turn() == 2


def test_reminders_repeat_the_question_and_a_timeout_plays_its_turn(race):
    assert 'If your time runs out before you answer, "forward 3"' in race.reply("Ann", "foward 3")
    before = len(race.mails("Ann"))
    race.wait("4d", step="6h")
    reminder, overdue, receipt = race.mails("Ann")[before:]
    assert "still open" in reminder and "still open" in overdue and "lose" not in overdue
    assert played(race) == [("forward 3", "player")] and "as our question said" in receipt


def test_a_yes_to_the_reminder_plays_the_turn(race):
    race.reply("Ann", "foward 3")
    race.wait("36h", step="6h")
    assert "Reminder" in race.last("Ann").subject
    race.reply("Ann", "yes")
    assert race.turn() == 1


def test_the_question_outlasts_a_long_deadline(club):
    club.configure(outage="3d")
    club.new("timbuktu", "dunes", more="--deadline 20d --grace 0")
    club.reply("Ann", "foward 3")
    club.wait("22d", step="2d")
    assert played(club) == [("forward 3", "player")]


@pytest.mark.parametrize(
    "words",
    [
        "no",
        "scratch that",
        "forward 99",
        "yes but not before Monday",
        "Let me think",
        "undo",
        "gm oh dear",
    ],
)
def test_a_turn_that_was_taken_back_is_not_played_at_the_timeout(race, words):
    race.reply("Ann", "foward 3")
    race.reply("Ann", words)
    race.wait("4d", step="6h")
    assert played(race) == [] and race.show()["winners"] == ["Bob"]


def test_a_number_in_a_sentence_is_never_played_at_the_timeout(club):
    club.new("connect4", more="--deadline 1h --grace 0")
    club.reply("Ann", "We have opened ticket 4 in our help desk.")
    club.wait("3h")
    assert played(club) == [] and club.show()["winners"] == ["Bob"]


def test_only_the_latest_question_stands(race):
    race.reply("Ann", "foward 3")
    race.reply("Ann", "foward 2")
    race.wait("4d", step="6h")
    assert played(race) == [("forward 2", "player")]


def test_a_forged_turn_is_not_played_at_the_timeout_and_withdraws_none(race):
    race.reply("Ann", "foward 3")
    asked = race.post(typed_mail("Ann", "foward 2", subject="dunes"), "Ann")
    assert '"forward 2"' in asked and "runs out" not in asked
    race.wait("4d", step="6h")
    assert played(race) == [("forward 3", "player")]


def test_a_question_saves_its_player_when_a_whole_sealed_round_is_late(club):
    club.new("goofspiel", more="--deadline 1h --grace 0")
    club.reply("Bob", "bid 7\nBusy day.")
    club.wait("3h")
    assert club.show()["winners"] == ["Bob"]


def test_a_second_copy_of_a_turn_is_told_that_it_was_played(race):
    mail = race.last("Ann")
    race.reply("Ann", "forward 3", mail)
    assert "That was already played, as turn 1." in race.reply("Ann", "forward 3", mail)
    assert "Nothing was played" in race.reply("Ann", "forward 2", mail) and race.turn() == 1


def test_a_new_address_hears_that_the_old_one_was_asked(race):
    told = race.post(typed_mail("ann@work.test", "forward 3", race.last("Ann")), "ann@work.test")
    assert "has been asked" in told and "ann@work.test" in race.last("Ann")
    assert not any(secret in told for secret in ("ann@rig.test", "dunes", "forward 3"))
    race.post(typed_mail("ann@work.test", "yes", told), "ann@work.test")
    assert race.turn() == 0


def test_german_is_offered_to_whoever_asks_in_it(race):
    assert "Für Mails auf Deutsch" in race.reply("Ann", "hilfe")
    assert "Für Mails auf Deutsch" in race.reply("Ann", "Deutsch bitte")
    assert "auf Deutsch" in race.reply("Ann", "ja")
    assert "Für Mails auf Deutsch" not in race.reply("Ann", "hilfe")


@pytest.mark.parametrize("text", ["Is forward 3 allowed?", "forward 3\n\nAnn\n\nDo not play that"])
def test_a_turn_that_was_only_asked_about_is_not_played_at_the_timeout(race, text):
    race.reply("Ann", text)
    race.wait("4d", step="6h")
    assert played(race) == []


@pytest.mark.parametrize("rest", ["\n\nOnly if Bob agrees", "\n\nAnn\n\nAsk Bob first"])
def test_a_block_is_no_signature_before_a_yes(race, rest):
    race.reply("Ann", f"forward 3{rest}")
    race.reply("Ann", f"forward 2{rest}")
    assert race.turn() == 0


def test_a_condition_does_not_become_a_signature(race):
    race.reply("Ann", "forward 3\n\nOnly if Bob agrees")
    race.reply("Ann", "yes")
    race.reply("Bob", "forward 1")
    race.reply("Ann", "forward 1\n\nOnly if Bob agrees")
    assert race.turn() == 2


@pytest.mark.parametrize(
    "line", ["tell Bob gang up on Cy, but not yet", "tell Bobb gang up", "gm gang? Disregard"]
)
def test_send_passes_no_private_message_to_the_table(club, line):
    club.new("timbuktu", players="Ann Bob Cy")
    club.reply("Ann", f"forward 3\n{line}")
    club.reply("Ann", "send")
    assert club.turn() == 1 and not any("gang" in mail for mail in club.mails("Cy"))


@pytest.mark.parametrize(
    "text",
    [
        "bid 7\nsay Good luck\n\nOn second thought 8",
        "say Good luck, bid 8",
        "say Good luck! Ich biete die Acht",
    ],
)
def test_a_yes_seals_the_orders_of_a_message_and_sends_the_rest(club, text):
    club.new("goofspiel")
    asked = club.reply("Ann", text)
    assert '"bid 8"' in asked and "is left out of your message" in asked
    club.reply("Ann", "yes")
    (message,) = [mail for mail in club.mails("Bob") if "Message from Ann" in mail]
    assert '"Good luck' in message and not re.search(r'"[^"\n]*(8|Acht)"', message.part("plain"))
    assert club.show()["to_move"] == ["Bob"]


@pytest.mark.parametrize("line", ["bid 14 oops", "bdi 8", "Last time I played my highest card"])
def test_a_message_that_may_show_secret_orders_comes_with_a_warning(club, line):
    club.new("goofspiel")
    assert "may show your secret orders" in club.reply("Ann", f"say Good luck\n\n{line}")
    assert not any("Message from Ann" in mail for mail in club.mails("Bob"))


def test_send_says_when_no_remark_was_left_to_pass_on(club):
    club.new("goofspiel")
    club.reply("Ann", "bid 1\n\nThrowing away my lowest")
    assert "Nothing was passed on" in club.reply("Ann", "send")


def test_a_yes_in_other_words_leaves_the_turn_to_the_timeout(race):
    race.reply("Ann", "forward 3\n\nThe cat is ill.")
    assert "no longer played" not in race.reply("Ann", "yes, as written, old chap")
    race.wait("4d", step="6h")
    assert played(race) == [("forward 3", "player")]


@pytest.mark.parametrize("text", ["I roll my eyes at this", "Maybe roll. We shall see."])
def test_reminders_repeat_a_question_whose_turn_no_timeout_plays(race, text):
    assert "is played" not in race.reply("Ann", text)
    race.wait("36h", step="6h")
    assert "This question is still open" in race.mails("Ann")[-1]
    race.wait("3d", step="6h")
    assert ("roll", "player") not in played(race)


def test_a_yes_to_a_question_that_was_replaced_plays_nothing(race):
    first = race.reply("Ann", "forward 3\n\nThe cat is ill.")
    race.reply("Ann", "forward 2\n\nThe dog too.")
    again = race.reply("Ann", "yes", to=first)
    assert race.turn() == 0 and '"forward 2"' in again and "reply to this mail" in again


@pytest.mark.parametrize(
    "mails",
    [
        ["forward 3\n\nThe cat is ill.", "yes, but only after Bob has answered"],
        ["forward 3\n\nThe cat is ill.", "Fine. I will send a different move tonight"],
        ["forward 3\nsay Sorry, back 2"],
        ["forward 3\n\nPS: back 2"],
        ["forward 3? Let me know."],
    ],
)
def test_no_timeout_plays_a_turn_that_is_in_doubt(race, mails):
    for text in mails:
        race.reply("Ann", text)
    race.wait("4d", step="12h")
    assert race.show()["over"] and played(race) == []
