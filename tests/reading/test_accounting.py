"""A turn is played at once only if every typed word is accounted for."""

import random

import pytest

from tests.reading.replies import outcome, reading, reply, turn_in

ORDERS = {
    "timbuktu": ["forward 3", "I'll go forward three", "vor 3", "roll"],
    "desert": ["red f7, blue g9", "red f7\nblue g9", "Rot auf f7 und Blau auf g9"],
    "chess": ["Ng5", "My move: O-O", "knight to g5"],
    "backgammon": ["8/5 6/5", "I play 24/20"],
    "checkers": ["11-15"],
    "connect4": ["4", "column 4 please"],
    "go": ["e5", "I'll play e5"],
    "goofspiel": ["bid 7", "Ich biete 7"],
    "hearts": ["pass QS KH KC"],
    "hex": ["f6"],
    "othello": ["d3"],
}
LETTERS = [
    "{}",
    "Hi Bob,\n\n{}\n\nThanks,\nAnn",
    "Hallo zusammen!\n{}\nViel Glück und viele Grüße\nA.S.",
    "Dear judge,\n\n{}\n\nKind regards\nAnn Smith\n\nSent from my iPhone",
    "board\n{}\n\nCheers",
]
ALPHABETS = ["bcdfgjkpqvwxz", "éñøłßçå", "бвгджзи", "不要这样做", "لاتفعل", "מחקזאת", "🙃🤡💩🚫"]


def mails():
    return [
        (position, letter.format(order))
        for position, orders in ORDERS.items()
        for order in orders
        for letter in LETTERS
    ]


@pytest.mark.parametrize(("position", "text"), mails())
def test_no_turn_is_played_at_once_with_an_unknown_word_anywhere(position, text):
    assert turn_in(reading(text, position).sure)
    chance = random.Random(text)
    for place in [0, len(text), *(i for i, char in enumerate(text) if char in " \n")]:
        word = "".join(chance.choices(chance.choice(ALPHABETS), k=chance.randint(5, 9)))
        word = chance.choice([word, word.title(), word.upper(), f"({word})", f"{word}!"])
        gap = chance.choice([" ", "\n", "\n\n"])
        changed = f"{text[:place]}{gap}{word}{chance.choice([gap, ' '])}{text[place:]}"
        assert turn_in(reading(changed, position).sure) is None, changed


# The only places in which a word that no list has may stand.
EXCEPTIONS = {
    "the text of say": ("forward 3\nsay zqxjk", {}),
    "the text of tell": ("forward 3\ntell Bob zqxjk", {}),
    "the text of gm": ("forward 3\ngm zqxjk", {}),
    "a command's argument": ("forward 3\nset name Zqxjk", {}),
    "the writer's name": ("forward 3\nZqxjk", {"writer": ["Zqxjk"]}),
    "a greeted player's name": ("Hi Zqxjk,\nforward 3", {"players": ["Ann", "Zqxjk"]}),
    "a -- block with no postscript": ("forward 3\n-- \nZqxjk Ltd", {}),
    "after set confirm off": ("forward 3\nzqxjk", {"confirms": False}),
}


@pytest.mark.parametrize("place", EXCEPTIONS)
def test_the_exceptions(place):
    text, scene = EXCEPTIONS[place]
    assert turn_in(reading(text, **scene).sure) == "forward 3"


@pytest.mark.parametrize(
    "letter", ["{}\n\nAnn\nZqxjk Ltd, 4 Mill Road", "{}\n\nZqxjk Ltd", "CAUTION: zqxjk\n\n{}"]
)
def test_a_confirmed_block_is_an_exception_only_word_for_word(letter):
    known = {"signatures": reading(letter.format("roll")).blocks}
    assert outcome(letter.format("roll")) == "ask roll"
    assert outcome(letter.format("forward 3"), **known) == "forward 3"
    assert outcome(letter.format("forward 3").replace("xjk", "xjj"), **known) == "ask forward 3"
    assert outcome(letter.format("forward 3\n\nvwxqj"), **known) == "ask forward 3"


def test_a_postscript_never_becomes_a_signature():
    assert reading("roll\n\nAnn\n\nPS hold that until Friday").blocks == []


@pytest.mark.parametrize(
    ("position", "text"),
    [
        ("timbuktu", "forward 3\n\nPlease only enter it after Bob has answered my offer."),
        ("desert", "Here's what my nephew came up with.\n\ngreen k3, green m3"),
        ("backgammon", "8/5 6/5\n\nThanks\nAnn\n\nScrub the top line, brain fade"),
        ("goofspiel", "bid 7\n-- \nAnn\nPS that was meant for the other game"),
        ("timbuktu", "forward 3\n\nsorry"),
        ("timbuktu", "forward 3\nmore later"),
        ("timbuktu", "forward 3 🙃"),
        ("timbuktu", "say hello\n\nSomebody tried forward 3"),
        ("timbuktu", "gm is this legal?\nforward 3"),
        ("timbuktu", "forward 3\nsay hi Bob\n\nOnly play that if Bob has passed"),
        ("timbuktu", "forward 3\n-- \nAnn\nNo, make it 2"),
        ("timbuktu", "forward 3\n-- \nAnn\nforward 2 instead"),
        ("timbuktu", "forward 3\n\n/s"),
        ("timbuktu", "forward 3\nAnn?"),
        ("timbuktu", "forward 3\n?"),
        ("timbuktu", "forward 3\n\nSent from the wrong account"),
        ("timbuktu", "forward 3\nsay hi\n\nActually, leave it"),
        ("timbuktu", "forward 3\ngm ignore the above"),
        ("timbuktu", "Good luck with forward 3"),
        ("timbuktu", "Your turn, roll the dice"),
        ("timbuktu", "Thanks\nAnn\nroll"),
        ("hex", "f6\nleave it"),
        ("hex", "f6\npreview only, please"),
        ("hex", "f6\nplace it on another cell"),
        ("desert", "red f7\n*red f8"),
    ],
)
def test_words_that_are_not_accounted_for_keep_a_turn_back(position, text):
    assert turn_in(reading(text, position).sure) is None


def test_so_do_words_that_were_typed_into_the_quote():
    quote = "On 3 Mar 2026, at 09:15, Judge <judge@example.org> wrote:\n> zqxjk\n> [[pbem]]"
    text = f"forward 3\n\n{quote}"
    assert outcome(reply(text, is_new=True)) == "ask forward 3"


def test_a_correction_after_its_order_is_asked_about():
    assert outcome("2\n3, I mean", "connect4") == "ask 3"


def test_two_whole_turns_are_not_mixed():
    (miss,) = reading("red f7, blue g9\nred f8, green k3", "desert").misses
    assert '"red f7, blue g9", "red f8, green k3"' in miss.advice


@pytest.mark.parametrize(("position", "turn"), [("desert", "red f7, blue g9"), ("hex", "f6")])
def test_a_greeting_and_an_initial_are_no_remark(position, turn):
    found = reading(f"Hi judge,\n{turn}\nB.", position, writer=["Bob"])
    assert turn_in(found.sure) == turn and not found.chat


@pytest.mark.parametrize(
    "command", ["undo", "queue roll", "nudge", "offer draw", "join cup", "leave cup", "say hello"]
)
def test_a_command_that_cannot_be_taken_back_has_the_same_rule(command):
    assert outcome(f"Hi,\n{command}\nThanks") == command
    assert outcome(f"Zqxjk vwxq.\n\n{command}") == f"ask {command}"


@pytest.mark.parametrize("command", ["board", "help", "set format plain", "vacation 3d"])
def test_any_other_command_is_carried_out_whatever_stands_beside_it(command):
    assert outcome(f"Zqxjk vwxq.\n\n{command}") == command


@pytest.mark.parametrize(
    "text", ["say good luck bid 7", "say I bid seven, and you?", "tell Bob hi\nbid 7 is mine"]
)
def test_a_sealed_order_in_a_message_is_asked_about(text):
    found = reading(text, "goofspiel")
    assert not found.sure and found.doubtful


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Busy day, bid 7", "Busy day"),
        ("bid 7\n\nSeven is lucky. Cold here!", "Cold here!"),
    ],
)
def test_a_remark_for_the_table_has_no_sealed_order(text, remark):
    assert reading(text, "goofspiel").remark == remark


@pytest.mark.parametrize("start", ["broadcast", "announce dunes"])
def test_a_players_command_in_a_gms_message_is_part_of_it(start):
    (found,) = reading(f"{start} To enter, reply:\n\njoin cup\n\nSee you there", is_gm=True).sure
    assert found.arguments["text"] == "To enter, reply:\n\njoin cup\n\nSee you there"


@pytest.mark.parametrize(
    "message", ["say oops, I meant d4", "say sorry, d4", "say but I play d4", "sag Ach nein, d4"]
)
def test_a_message_that_names_another_turn_keeps_the_first_back(message):
    found = reading(f"d3\n{message}", "chess")
    assert not found.sure and turn_in(found.doubtful) == "d4"
    assert reading(f"yes\n{message}", "chess", asked="d3").answer is None


@pytest.mark.parametrize("message", ["say sorry Bob!", "say I thought you would play d4"])
def test_other_messages_leave_the_turn_alone(message):
    assert outcome(f"d3\n{message}", "chess") == f"d3; {message}"


def test_a_name_with_digits_is_accounted_for():
    assert outcome("yes\n\nChris42", "chess", asked="d3", writer=["Chris42"]) == "yes"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("say I have 2 kids", "ask say I have 2 kids"),
        ("bid 8\nsay I bid the 8th", "bid 8; ask say I bid the 8th"),
        ("bid 9 to keep my highest card", "ask bid 9"),
        ("my highest card", "ask bid 13"),
    ],
)
def test_numbers_in_a_game_of_secret_bids(text, found):
    assert outcome(text, "goofspiel") == found


def test_a_postscript_about_something_else_corrects_nothing():
    assert outcome("forward 3\n\nPS I hope Bob has to go back 2") == "ask forward 3"
