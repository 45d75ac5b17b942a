"""Yes and no, as people say them."""

import pytest

from tests.reading.replies import outcome, reading


def asked(text, turn="forward 3"):
    return outcome(text, asked=turn)


@pytest.mark.parametrize(
    "text",
    [
        "Sure, count me in!",
        "ok",
        "Yes, go ahead",
        "ja gerne",
        "👍",
        "👍🏽",
        '"yes"',
        "No problem",
        "Hi Bob,\n\nThanks for asking.\n\nI'd love to!\n\nAnn Smith",
        "Ja, ich bin dabei!",
        "yes, forward 3",
        "yes\nforward 3",
    ],
)
def test_a_yes(text):
    assert asked(text) == "yes"


@pytest.mark.parametrize(
    "text", ["no thanks", "lieber nicht", "Nope.", "👎", "Absolutely not", "No, I can't, sorry"]
)
def test_a_no(text):
    assert asked(text) == "no"


@pytest.mark.parametrize(
    "text",
    [
        "yes but not before Monday",
        "yes\n\nBut only if Bob agrees.",
        "Ja, aber erst nächste Woche",
        "yes?",
        "yes\nno",
        "Yes and no",
        "not sure",
        "No idea",
        "Ok, let me think about it",
        "ok so what does this do",
        "Thanks",
        "I wonder whether the right thing to do at this point is to say\nyes",
    ],
)
def test_a_reservation_is_no_answer(text):
    found = reading(text, asked="forward 3")
    assert found.answer is None and not found.sure


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("yes, forward 5", "ask forward 5"),
        ("yes\nforward 5", "ask forward 5"),
        ("yes but forward 5", "ask forward 5"),
        ("no, forward 5", "forward 5; no"),
        ("no, forward 3", "ask forward 3"),
        ("no, I meant 5", "ask forward 5; no"),
        ("no forward 5", "miss"),
        ("forward 5", "forward 5"),
    ],
)
def test_an_answer_with_a_turn(text, result):
    assert asked(text) == result


def test_with_no_question_open_only_a_bare_answer_counts():
    assert [outcome(text) for text in ("Yes.", "no, thanks", "Ja", "nein")] == ["yes", "no"] * 2
    assert [outcome(text) for text in ("ok", "Sure, count me in!", "👍")] == [""] * 3


@pytest.mark.parametrize(
    "text", ["yes\n\nAnn\nNo. 5 High Street", "Yes, count me in. It has been ages!"]
)
def test_only_a_yes_that_can_be_taken_back_may_have_other_words_beside_it(text):
    assert outcome(text, asked="join cup") == "yes"
    assert [outcome(text, asked=grave) for grave in ("forward 3", "resign")] == ["miss"] * 2


@pytest.mark.parametrize("text", ["send", "Send it, thanks", "yes, send", "senden"])
def test_send_is_an_answer_only_to_a_question(text):
    assert asked(text) == "send" and reading(text).answer != "send"
