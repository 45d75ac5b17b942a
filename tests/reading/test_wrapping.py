"""Line ends are the client's: no chat becomes a turn, and no command is cut."""

import random
import textwrap

import pytest

from tests.reading.replies import divs, outcome, reading, reply, turn_in

ORDERS = {
    "timbuktu": ["forward 3", "back 2", "roll", "draw", "forward 3 ride", "Forward 6", "vor 4"],
    "desert-leader": ["red f7", "yellow k7", "Blue j10", "rot f7"],
    "desert": ["red f7, blue g9", "green m3 and purple l10"],
}
OPENINGS = [
    "",
    "Hi Bob, ",
    "What a week it has been. ",
    "We finally got the kitchen painted on Sunday, and the cat walked through it. ",
    "Hallo zusammen! ",
]
CHAT = [
    "Last time I lost because in the very first turn of it I went {}.",
    "Quick question before I move: would it be legal to start with {}",
    "I think you should have played {} instead",
    "My sister swears by {} and she wins every single game.",
    "Nobody in their right mind opens {}",
    "Honestly I never expected {} from you",
    "The bot keeps recommending {}",
    "Uncle Ted's famous opening {} ruined Christmas 1998.",
    "{} was the worst idea anyone at this table ever had.",
    "{} looks tempting until you count the camels",
    "Do you remember what beat me? {}. I could have cried.",
    "If the dice behave then maybe next week {}",
    "whatever happens tonight please avoid {} at all costs",
    "Meine Schwester spielt am Anfang immer {} und gewinnt.",
    "Wäre es eigentlich erlaubt, mit {} anzufangen?",
    "Letztes Mal habe ich verloren wegen {}",
]
ENDINGS = ["", " Anyway, see you on Friday.", " Ann"]
WORDS = [
    "the",
    "camel",
    "sand",
    "we",
    "lost",
    "again",
    "because",
    "dinner",
    "Bob",
    "tomorrow",
    "really",
    "ok",
    "thanks",
    "lovely",
    "so",
]


def as_clients_send(text, width):
    wrapped = textwrap.fill(text, width, break_long_words=False)
    return [reply(wrapped), reply(wrapped, divs(text))]


def chats(seed, count):
    chance = random.Random(seed)
    for _ in range(count):
        position = chance.choice(list(ORDERS))
        sentence = chance.choice(CHAT).format(chance.choice(ORDERS[position]))
        ending = chance.choice(ENDINGS) if sentence[-1] in ".?" else ""
        yield position, chance.choice(["", "say "]) + chance.choice(OPENINGS) + sentence + ending


@pytest.mark.parametrize("seed", range(3))
def test_no_chat_is_played_at_any_width(seed):
    for position, text in chats(seed, 4):
        for width in range(4, min(len(text), 80) + 1):
            for mail in as_clients_send(text, width):
                assert turn_in(reading(mail, position).sure) is None, (width, text)


def test_no_jumble_of_words_after_say_is_played():
    chance = random.Random(1)
    for _ in range(200):
        words = chance.choices(WORDS + ORDERS["timbuktu"], k=chance.randint(8, 40))
        text, width = f"say {' '.join(words)}", chance.randint(20, 100)
        for mail in as_clients_send(text, width):
            assert turn_in(reading(mail).sure) is None, (width, text)


LONG = " ".join(["I have never seen a caravan wander so far from any water at all"] * 4)


@pytest.mark.parametrize("width", [30, 50, 66, 72, 76, 78])
@pytest.mark.parametrize("start", ["say", "tell Bob", "gm", "announce dunes"])
def test_a_wrapped_message_is_whole(start, width):
    for mail in as_clients_send(f"{start} {LONG}", width):
        (found,) = reading(mail, is_gm=True).sure
        assert found.arguments["text"].removeprefix("Bob ") == LONG


@pytest.mark.parametrize("width", range(30, 80, 7))
def test_a_wrapped_queue_is_whole_and_plays_nothing(width):
    text = "queue " + " or ".join(f"red f{n}, blue g{n + 4}" for n in range(1, 11))
    for mail in as_clients_send(text, width):
        assert outcome(mail, "desert") == text


def test_a_wrapped_gm_command_is_whole():
    text = "new desert dunes --player Ann <ann@example.org> --player Bob <bob@example.org>"
    text += " --deadline 2d"
    for width in range(50, 80):
        (found,) = reading(textwrap.fill(text, width, break_on_hyphens=False), is_gm=True).sure
        assert found.arguments["players"] == ["Ann <ann@example.org>", "Bob <bob@example.org>"]
        assert found.arguments["deadline"] == "2d"


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("say hello\nred a4", "say hello; red a4"),
        ("say good luck\nred a4", "say good luck; red a4"),
        ("say I was sure you would play\nred a4", "ask red a4; ask say I was sure you would play"),
        ("I'll play\nred a4", "red a4"),
        ("red a4\nwould be lovely", "ask red a4"),
    ],
)
def test_an_order_that_may_end_a_wrapped_message_is_asked_about(text, result):
    assert outcome(text, "desert-leader") == result


def test_a_line_end_that_the_html_shows_as_typed_is_believed():
    text = "say I have been looking at this board for most of the long weekend\nforward 3"
    assert outcome(reply(text)) == text.replace("\n", " ")
    assert outcome(reply(text, divs(text))) == text.replace("\n", "; ")
