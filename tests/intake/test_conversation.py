"""Whole exchanges with people who write as people do. tests/reading/ tries the wording alone."""

import textwrap

import pytest

from tests.club import JUDGE, typed_mail


@pytest.fixture
def race(club):
    """A Timbuktu game in which Ann is to move, and then Bob."""
    club.new("timbuktu", "race")
    if club.mover("race") != "Ann":
        club.gm("move race --as Bob 'forward 1'")
    return club


def anns_turns(club):
    return [entry["orders"] for entry in club.show("race")["log"] if entry["player"] == "Ann"]


def raw_reply(mail, body, kind="text/plain", sender="ann@rig.test", more=""):
    head = f"From: {sender}\nTo: {mail.reply_to}\nSubject: Re: {mail.subject}\n{more}"
    return f"{head}Content-Type: {kind}; charset=utf-8\n\n{body}\n".encode()


def test_wrapped_chat_is_passed_on_whole_and_plays_nothing(race):
    chat = "Last time I lost because in the very first turn of it I went forward 3."
    race.reply("Ann", f"say {chat}".replace(" forward", "\nforward"))
    assert anns_turns(race) == []
    assert chat in race.last("Bob")


def test_a_wrapped_question_plays_nothing(race):
    answer = race.reply(
        "Ann", "Quick question before I move: would it be legal for me to play\nforward 3"
    )
    assert anns_turns(race) == []
    assert answer.subject == "[race] Not played"


def test_a_correction_is_asked_about_and_played_on_yes(race):
    question = race.reply("Ann", "forward 3\nActually no, make that forward 5")
    assert anns_turns(race) == []
    assert '"forward 5"' in question and "about the game race" in question
    race.reply("Ann", "Yes, go ahead")
    assert anns_turns(race) == ["forward 5"]


def test_a_question_says_what_the_turn_would_do(race):
    what = race.last("Ann").text.split('"forward 5": ')[1].splitlines()[0]
    assert f'"forward 5" {what}' in race.write("Ann", "forward 5")


@pytest.mark.parametrize("rest", ["Zed, you keep kicking me.\nStop!", "\nUnsubscribe"])
def test_banter_and_footers_stop_no_mail(race, rest):
    race.reply("Ann", f"forward 2\n{rest}")
    race.reply("Ann", "yes")
    assert anns_turns(race) == ["forward 2"]
    before = len(race.mails("Ann"))
    race.play(1, "race")
    assert len(race.mails("Ann")) == before + 1


def test_resign_concerns_the_game_that_was_answered(race):
    answer = race.reply("Ann", "resign", race.reply("Ann", "create desert open"))
    assert "open has not started" in answer and '"leave open"' in answer
    race.reply("Ann", "yes", answer)
    assert not race.show("race")["over"]


def test_a_question_about_resigning_names_the_game_and_the_effect(race):
    question = race.reply("Ann", "resign")
    assert "about the game race" in question and "the game would end" in question


def test_lines_that_the_plain_part_ran_together_are_taken_from_the_html(race):
    parts = [
        ("plain", "say good luckforward 3"),
        ("html", "<div>say good luck</div><div>forward 3</div>"),
    ]
    body = "".join(f"--b\nContent-Type: text/{kind}\n\n{text}\n" for kind, text in parts) + "--b--"
    race.deliver(raw_reply(race.last("Ann"), body, 'multipart/alternative; boundary="b"'))
    race.tick()
    assert anns_turns(race) == ["forward 3"]
    assert any('Message from Ann: "good luck"' in mail for mail in race.mails("Bob"))


def test_a_long_announcement_arrives_whole(race):
    text = " ".join(["The club meets on Friday, and everyone is welcome to come."] * 5)
    race.confirmed("gm", textwrap.fill(f"announce race {text}", 72))
    assert text.removesuffix(".") in race.last("Bob")
    assert race.last("Bob").subject == "[race] From the GM"


@pytest.mark.parametrize(
    ("typed", "turn"), [("roll the dice", "roll"), ("I'll go forward three, thanks!", "forward 3")]
)
def test_a_turn_in_a_sentence_is_played_after_at_most_one_yes(race, typed, turn):
    if "Please confirm" in race.reply("Ann", typed):
        race.reply("Ann", "yes")
    assert anns_turns(race) == [turn]


def test_an_invitation_is_accepted_in_ones_own_words(race):
    race.reply("Ann", "create desert dunes bob@rig.test")
    race.reply("Bob", "Sure, count me in!")
    assert race.show()["players"] == ["Ann", "Bob"]


@pytest.mark.parametrize("words", ["ok", "Yes, go ahead", "Ja, gerne"])
def test_an_undo_is_agreed_to_in_ones_own_words(dunes, words):
    dunes.play(1)
    dunes.reply("Ann", "undo")
    dunes.reply("Bob", words)
    assert dunes.turn() == 0


def test_a_question_stays_open_through_the_mails_that_follow_it(dunes):
    dunes.play(1)
    dunes.reply("Ann", "undo")
    for text in ("What does that mean for my camels?", "board"):
        assert "still open: Ann asks to take back turn 1" in dunes.reply("Bob", text)
    dunes.reply("Bob", "yes")
    assert dunes.turn() == 0


def test_a_yes_to_another_mail_gets_the_question_again_and_does_nothing(race):
    turn_mail = race.last("Ann")
    race.reply("Ann", "resign")
    again = race.reply("Ann", "yes", turn_mail)
    assert not race.show("race")["over"]
    race.reply("Ann", "yes", again)
    assert race.show("race")["over"]


def test_a_question_about_resigning_does_not_ride_on_a_receipt(race):
    race.reply("Ann", "resign")
    race.reply("Ann", "forward 1")
    race.reply("Ann", "ok")
    assert not race.show("race")["over"]


@pytest.mark.parametrize(
    ("typed", "played"), [("forward 3\nno wait, forward 5", ["forward 5"]), ("resign", [])]
)
def test_a_reply_to_ones_own_mail_settles_a_meaning_but_proves_nothing(race, typed, played):
    turn_mail = race.last("Ann")
    race.reply("Ann", typed, Message_ID="<mine@rig.test>")
    race.reply("Ann", "yes", turn_mail, In_Reply_To="<mine@rig.test>")
    assert anns_turns(race) == played
    assert not race.show("race")["over"]


def test_a_question_about_a_turn_lapses_when_the_position_changes(race):
    question = race.write("Ann", "forward 3")
    race.gm("move race --as Ann 'forward 1'")
    race.gm("move race --as Bob 'forward 1'")
    assert "has lapsed" in race.reply("Ann", "yes", question)
    assert anns_turns(race) == ["forward 1"]


@pytest.mark.parametrize("beside", ["forward 3", "forward 4"])
def test_a_turn_beside_its_yes_is_never_played_as_a_second_turn(club, beside):
    club.new("timbuktu", "race", "Ann bot")
    club.reply("Ann", f"yes\n{beside}", club.write("Ann", "forward 3"))
    assert len(anns_turns(club)) <= 1


def test_a_newcomer_who_keeps_trying_is_always_answered(race):
    words = ["what", "how", "where", "which", "when", "why", "who", "hmm", "sorry", "again"]
    assert all(race.reply("Ann", f"{word}, I am lost here") for word in words)


def test_the_same_words_are_answered_if_they_do_not_come_at_once(race):
    for _ in range(7):
        race.wait("20m")
        raw = typed_mail("Ann", "Is anybody there", race.last("Ann"))
        assert race.post(raw, "Ann")


def test_the_gm_is_told_of_a_player_who_reaches_a_cap(race):
    for number in range(5):
        race.reply("Ann", f"We have opened ticket #{number} for you.")
    assert "ann@rig.test has had so many answers" in race.last("gm")
    assert race.run("status").status == 1
    race.reply("Ann", "forward 1")
    assert race.run("status").status == 0


def test_an_order_inside_the_quote_is_not_lost(race):
    mail = race.last("Ann")
    quoted = "\n> ".join(
        ["On Tuesday, judge@rig.test wrote:", "forward 3", *mail.text.splitlines()]
    )
    if "Please confirm" in race.post(raw_reply(mail, quoted), "Ann"):
        race.reply("Ann", "yes")
    assert anns_turns(race) == ["forward 3"]


@pytest.mark.parametrize("line", ["Board Member", "Room B12", "Pack 42", "Say hi to Tom"])
def test_a_signature_draws_no_complaint(race, line):
    race.reply("Ann", f"forward 3\n\nAnn\n{line}")
    receipt = race.reply("Ann", f"yes\n\nAnn\n{line}")
    assert anns_turns(race) == ["forward 3"]
    assert "You wrote" not in receipt and "Not done" not in receipt
    assert not any('"hi to Tom' in mail for mail in race.mails("Bob"))


@pytest.mark.parametrize(
    "mark", [{"List_Id": "<club.rig.test>"}, {"Precedence": "list"}], ids=lambda m: next(iter(m))
)
def test_mail_with_a_lists_marks_is_asked_about_once(race, mark):
    race.reply("Ann", "forward 3", **mark)
    assert anns_turns(race) == []
    race.reply("Ann", "yes", **mark)
    race.play(1, "race")
    race.reply("Ann", "forward 1", **mark)
    assert anns_turns(race) == ["forward 3", "forward 1"]


def test_a_lists_mail_without_a_token_is_not_answered(race):
    assert race.write("Ann", "help", List_Id="<club.rig.test>") is None
    assert "check: likely-robot" in race.ok("trace ann@rig.test")


@pytest.mark.parametrize(
    ("seated", "sender"),
    [
        ("annsmith@gmail.com", "ann.smith@googlemail.com"),
        ("ann@icloud.com", "ann@me.com"),
        ("ann@rig.test", "ann+games@rig.test"),
    ],
)
def test_another_spelling_of_ones_address_is_the_same_person(club, seated, sender):
    club.gm(f"new desert dunes --player 'Ann <{seated}>' --player bot")
    club.post(typed_mail(sender, club.hint(), club.last(seated)), seated)
    assert club.turn() == 2
    assert "YOUR HAND" in club.post(typed_mail(sender, "board"), seated)


def test_a_turn_from_another_address_is_held_and_played_on_yes(race):
    question = race.post(typed_mail("ann@work.test", "forward 3", race.last("Ann")), "Ann")
    assert anns_turns(race) == [] and 'also plays its turn, "forward 3"' in question
    race.reply("Ann", "yes")
    assert anns_turns(race) == ["forward 3"]


def test_an_address_that_is_only_asked_about_plays_nothing_without_a_yes(race):
    question = race.post(typed_mail("ann@work.test", "hello", race.last("Ann")), "Ann")
    assert "Please confirm" in race.post(typed_mail("ann@work.test", "roll", question), "Ann")
    assert anns_turns(race) == []


def test_mail_that_fails_dmarc_is_confirmed_first(race):
    race.configure(authserv_id="mx.rig.test")
    failed = {"Authentication_Results": "mx.rig.test; dmarc=fail header.from=rig.test"}
    turn_mail = race.last("Ann")
    assert "Please confirm" in race.reply("Ann", "stop", turn_mail, **failed)
    question = race.reply("Ann", "forward 3", turn_mail, Message_ID="<a@rig.test>", **failed)
    race.reply("Ann", "yes", turn_mail, In_Reply_To="<a@rig.test>", **failed)
    assert anns_turns(race) == []
    race.reply("Ann", "yes", question, **failed)
    assert anns_turns(race) == ["forward 3"]
    assert race.write("Zed", "help", **failed) is None


def test_the_token_in_references_is_enough(race):
    mail = race.last("Ann")
    references = f"{mail.message['References']} <replaced@relay.test>"
    race.reply(
        "Ann", "forward 3", To=JUDGE, In_Reply_To="<replaced@relay.test>", References=references
    )
    assert anns_turns(race) == ["forward 3"]


def test_only_the_coming_of_a_turn_has_its_subject(race):
    before = len(race.mails("Ann"))
    for text in ("help", "board", "vacation 2d", "vacation off", "say Hello", "set", "mumble"):
        race.reply("Ann", text)
    race.reply("Bob", "say Hello to you")
    subjects = [mail.subject.removeprefix("[race] ") for mail in race.mails("Ann")[before:]]
    assert subjects == [
        "Commands",
        "The board",
        "Vacation",
        "Vacation",
        "Message sent",
        "Your settings",
        "Not understood",
        "Message from Bob",
    ]


def test_a_preview_off_turn_says_what_to_type(race):
    assert 'reply "queue forward 3"' in race.reply("Bob", "preview forward 3")


def test_the_rules_are_rendered_in_the_html_part(race):
    html = race.reply("Ann", "rules").part("html")
    assert "<h2" in html and "## " not in html


def test_copying_the_examples_finishes_a_race(club):
    club.new("timbuktu", "race", "Ann bot")
    for _ in range(80):
        if club.last("Ann").subject == "[race] Game over":
            break
        club.reply("Ann", club.last("Ann").example)
    assert club.show("race")["over"]


def test_an_answer_to_a_flood_of_orders_is_short(race):
    answer = race.reply("Ann", "\n".join(["forward 1, " * 18 + "forward 1"] * 1900))
    assert len(answer.text) < 10_000


def test_an_invitation_in_passing_is_no_command_beside_a_turn(dunes):
    dunes.reply("Ann", f"{dunes.hint()}\nInvite Tom next time!")
    receipt = dunes.reply("Ann", "yes")
    assert dunes.turn() == 1 and "Not done" not in receipt


def test_a_wish_to_join_a_named_game_is_asked_about(dunes):
    dunes.gm("open timbuktu race --seats 3")
    assert 'Did you mean this? "join race"' in dunes.reply("Bob", "I'd like to join the race")
    assert "You have a seat in race" in dunes.reply("Bob", "yes")


def test_no_line_of_the_help_reads_as_a_command(club):
    quoted = [line for line in club.write("gm", "help").text.splitlines() if line.startswith('"')]
    assert len(quoted) > 50 and [line for line in quoted if line[1].isupper()] == []
