"""Play, ask or explain: the decision on a mail's turn."""

import pytest

from pbem.rules import Dice
from tests.reading.replies import outcome, reading, scene_at
from tests.rules.games import race


@pytest.mark.parametrize(
    ("position", "text", "turn"),
    [
        ("desert-leader", "I'll put red on f7, thanks!", "red f7"),
        ("desert-leader", "rot f7", "red f7"),
        ("desert-leader", "F seven for my blue leader please", "blue f7"),
        ("desert", "two reds on f7 and f8", "red f7, red f8"),
        ("desert", "red f7\nand blue on g9 please", "red f7, blue g9"),
        ("desert-bazaar", "rot d7, blau m6, zusätzlich rot d8", "red d7, blue m6, extra red d8"),
        ("hex", "Hi Bob, e7. Thanks, Ann", "e7"),
        ("timbuktu", "roll the dice", "roll"),
        ("timbuktu", "move 3 and take the jeep", "forward 3 ride"),
        ("timbuktu", "vor 3", "forward 3"),
        ("timbuktu", "zwei Felder zurueck", "back 2"),
        ("timbuktu", "go to field 9", "forward 6"),
        ("timbuktu", "Hi Bob, sorry for the delay. Forward 3 please. Cheers, Ann", "forward 3"),
    ],
)
def test_a_plain_statement_is_played_at_once(position, text, turn):
    assert outcome(text, position) == turn


def test_a_turn_is_one_instruction_with_an_order_on_each_line():
    (turn,) = reading("Rot auf f7 und Blau auf g9", "desert").sure
    assert turn.arguments == {"text": "red f7\nblue g9"}


@pytest.mark.parametrize(
    ("position", "text", "turn"),
    [
        ("desert", "red f7, blue g9\nI put red on f7 and blue on g9", "red f7, blue g9"),
        ("timbuktu", "forward 3 but don't take the jeep", "forward 3"),
        ("timbuktu", "forward 3?", "forward 3"),
        ("timbuktu", "foward 3", "forward 3"),
        ("timbuktu", "forward for", "forward 4"),
        ("timbuktu", "3", "forward 3"),
        ("timbuktu", '"forward 3"', "forward 3"),
        ("timbuktu", "go to the oasis", "forward 9"),
        ("timbuktu", "zorble forward 3", "forward 3"),
        ("timbuktu", "forward 3\nActually no, make that forward 5", "forward 5"),
        ("timbuktu", "forward 3\nmake that 5", "forward 5"),
        ("timbuktu", "back 3, no 2", "back 2"),
        ("timbuktu", "forward 3\n*4", "forward 4"),
        ("timbuktu", "forward 3\n\nThanks\nAnn\n\nPS: make it 4", "forward 4"),
        ("timbuktu", "forward 3\nand use the shortcut", "forward 3 ride"),
        ("desert", "f7 and g9", "red f7, blue g9"),
        ("desert", "red f7\ngren k3", "red f7, green k3"),
        ("desert", "red f7, blue g9\nsorry, blue h9 not g9", "red f7, blue h9"),
        ("desert", "rot d4 und rot d5", "red d5, red d4"),
    ],
)
def test_a_likely_turn_is_asked_about(position, text, turn):
    assert outcome(text, position) == f"ask {turn}"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Should I go forward 3?", "a question"),
        ("I don't want to go forward 3", "do not want"),
        ("Last time I went forward 3", "talk about a turn"),
        ("Next turn I'll go forward 3", "talk about a turn"),
        ("If the sun shines, forward 3", "a condition"),
        ("forward 3 if the sun shines", "a condition"),
        ("forward 3 or roll", "more than one turn"),
        ("forward 3\nI'll roll", "more than one turn"),
        ("forward 3\nActually no, wait", "take that turn back"),
        ("forward 3\nundo", "take that turn back"),
        ("forward 3\ncancel", "take that turn back"),
        ("forward 3\nscratch that", "take that turn back"),
        ("forward 3\nno", "take that turn back"),
        ("vor 3\nAch, doch nicht.", "take that turn back"),
    ],
)
def test_an_order_that_is_not_meant_is_only_explained(text, why):
    found = reading(text)
    assert not found.sure and not found.doubtful and not found.answer
    (miss,) = found.misses
    assert miss.is_order and why in miss.advice and '"forward 3"' in miss.advice


@pytest.mark.parametrize(
    "text",
    [
        "Your turn, roll the dice",
        "Bob, roll!",
        "cool roll",
        "Thanks for the ride",
        "It's a draw",
        "Let's draw",
        "Back 5 pm",
        "Every game is the same. I roll. I lose.",
        "Worst move ever. Forward 3.",
        "Forward 3. Nice move!",
        "e.g. forward 3",
        "forward -3",
        "forward 3-4",
        "forward 3 question mark",
        "Bob suggested the following.\n\nforward 3",
        "Bob's last move was:\n\nforward 3",
        "Can I do this?\nforward 3",
        "Next turn\nforward 3",
        "My options:\n- forward 3",
        "forward 3\nIs that legal?",
        "forward 3\n\nOnly if Bob is still on 7.",
        "forward 3\n4 is better",
        "forward 3\nforward 4 would be better",
        "forward 3\nI've changed my mind about all of this.",
        "forward 3\nCancel",
        "forward 3 ride\nno jeep whatsoever",
        "forward 3\nsay hi\nActually no, make that forward 5",
        "say Here is my secret.\n\nI'll go forward 3",
    ],
)
def test_doubt_never_plays(text):
    assert all(each.command.name == "say" for each in reading(text).sure)


@pytest.mark.parametrize(
    "text",
    ["Is red f7, blue g9 ok", "red f7 sorry f8", "red f7, er, f8", "red f7\nor\nred f8"],
)
def test_two_camels_are_not_made_from_a_question_or_a_slip(text):
    assert reading(text, "desert").sure == []


BESIDE = [
    "Help me understand this",
    "Stop by tomorrow!",
    "Move on, Bob.",
    "Can we play chess next?",
    "Actually I quite like this game.",
    "Floor: 2",
    "Extension 4",
    "Ann Smith, Flat 2, 5 Mill Road",
    "We waited two hours for the plumber and he never came.",
    "Drew",
    "Set up a call?",
    "Board Member",
    "Room B12",
    "Reed B2",
    "Pack 42",
    "GM Smith",
    "How was your weekend?",
    "I forgot it was my turn, sorry.",
    "I'll be back on Monday.",
    "I had to take the car to the garage.",
    "Your red k9 and that roll were nasty, Bob.",
    "This email is confidential. If you are not the intended recipient, please\n"
    "delete it and do not forward it.",
]


@pytest.mark.parametrize("prose", BESIDE)
@pytest.mark.parametrize(
    ("position", "turn"), [("timbuktu", "back 2"), ("desert-leader", "red a4")]
)
def test_an_exact_order_beside_anything_else_is_asked_about(prose, position, turn):
    for text in (f"{prose}\n{turn}", f"{turn}\n{prose}", f"{prose}\n\n{turn}\n\n{prose}"):
        assert outcome(text, position) == f"ask {turn}", text


def test_chat_is_what_remains_without_greeting_and_signature():
    text = (
        "Hi Bob,\n\nback 2\n\nThe cat is ill.\nPoor thing!\n\nCheers,\nAnn\nBoard Member\nGo green"
    )
    assert reading(text).chat == "The cat is ill.\nPoor thing!"
    assert reading("Hi Bob,\n\nHere is my move:\nback 2\n\nThanks!").chat == ""


def test_an_exact_order_goes_to_the_rules_even_if_it_is_illegal_or_off_turn():
    assert outcome("forward 99") == "forward 99"
    assert outcome("red f7", "desert") == "red f7"
    assert outcome("forward 3\nforward 55") == "forward 3, forward 55"
    assert outcome("vor 3", state=None) == "forward 3"


def test_off_turn_an_everyday_word_is_chat():
    assert outcome("Let the good times roll", state=None) == ""


def test_a_hex_alone_gets_the_colours_that_could_go_there():
    (miss,) = reading("f7", "desert-leader").misses
    assert '"red f7", "green f7", "blue f7", "yellow f7", "purple f7"' in miss.advice
    (miss,) = reading("f6", "desert").misses
    assert '"red f6"' in miss.advice and "COLOUR" not in miss.advice


@pytest.mark.parametrize("text", ["pass", "ich passe", "preview", "z9", "red 77"])
def test_half_an_order_gets_a_legal_turn_to_copy(text):
    (miss,) = reading(text, "desert", example=lambda: "red a1").misses
    assert 'A legal turn would be: "red a1"' in miss.advice


def test_yes_and_no_answer_the_games_own_question():
    game = race(6, 1).edit(asked=True)
    assert outcome("yes", rules=game.rules, state=game.state) == "ask ride"
    assert outcome("nein", rules=game.rules, state=game.state) == "ask stay"
    assert outcome("I'll take the jeep to 15", rules=game.rules, state=game.state) == "ride"


def test_judging_a_roll_draws_no_dice(monkeypatch):
    scene_at("timbuktu")  # Setting up does draw.
    monkeypatch.setattr(Dice, "below", lambda *_: pytest.fail("Dice were drawn."))
    assert outcome("rol") == "ask roll"


def test_a_number_in_a_players_name_is_still_a_number():
    assert outcome("I'll go forward 2", players=["Ann", "Bot", "Bot2"]) == "forward 2"
