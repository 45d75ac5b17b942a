import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.games.desert import Desert
from pbem.games.timbuktu import Timbuktu
from pbem.rules import Illegal, Incomplete, Unreadable
from tests.rules.games import position, race

PROSE = [
    "",
    "hi bob,",
    "good luck!",
    "thanks",
    "nice move",
    "nice roll!",
    "good roll",
    "stay safe",
    "stay well, ann",
    "well",
    "i'll be back",
    "back soon",
    "back on monday",
    "back in 2 days",
    "looking forward to it",
    "go ahead",
    "your move",
    "that was a close draw",
    "see you at 5pm",
    "give me a 5",
    "i have a 3 day trip",
    "i like red",
    "i read b5 twice",
    "your red f7 was nasty",
    "nice one with blue g8",
    "sent from my galaxy s9",
    "tel. 555 0123",
    "10 downing street",
    "rob",
    "jack",
    "drew",
    "rolf",
    "stacy",
    "fred",
    "b",
    "on 3 may 2026, ann wrote:",
]


def suggestion(ruleset, line):
    with pytest.raises(Unreadable) as refusal:
        ruleset.parse(line)
    return refusal.value.suggestion


@pytest.mark.parametrize(
    "line", ["red f7", "place red f7", "f7 red", "r f7", "pink f7", " red  f7.", "red camel on f7"]
)
def test_each_spelling_of_a_placement_means_the_same(line):
    assert Desert.parse(line) == ["red f7"]


def test_each_colour_has_its_initial():
    expected = ["green g1", "blue b2", "yellow y3", "purple p40"]
    assert Desert.parse("g g1, b2 b, y y3, p p40") == expected


@pytest.mark.parametrize("gap", [", ", ",", "; ", " and ", ", then ", " "])
def test_a_line_may_hold_a_whole_turn(gap):
    assert Desert.parse(f"red f7{gap}extra blue g8") == ["red f7", "extra blue g8"]


def test_a_turn_may_come_on_separate_lines():
    game = position("R1 . . . G2")
    lines = game.rules.apply(game.state, ["red b1", "red c1"], None)
    assert lines.state == game.play("red b1, red c1").state


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("gren f7", "green f7"),
        ("red f7, bleu g8", "red f7, blue g8"),
        ("r f7, bleu g8", "red f7, blue g8"),
        ("yelow f 7", "yellow f7"),
        ("red 7f", "red f7"),
        ("red f07", "red f7"),
        ("redf7", "red f7"),
        ("red: f7", "red f7"),
        ("red f7, f8", "red f7, red f8"),
        ("red f7 extra", "extra red f7"),
        ("xtra red f7", "extra red f7"),
        ("i'll play red f7 and blue g8 this time", "red f7, blue g8"),
        ("f7", "COLOUR f7"),
        ("white f7", "COLOUR f7"),
        ("red 77", "red HEX"),
    ],
)
def test_a_near_miss_at_desert_gets_a_suggestion(line, meant):
    assert suggestion(Desert, line) == meant


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("forward 6", "forward 6"),
        ("forward6", "forward 6"),
        ("forward  06.", "forward 6"),
        ("forward 6 ride", "forward 6 ride"),
        ("forward 6, ride", "forward 6 ride"),
        ("forward 6; ride", "forward 6 ride"),
        ("forward 6 stay", "forward 6"),
        ("back 2 ride", "back 2 ride"),
        ("roll!", "roll"),
        *((order, order) for order in ("roll ride", "roll stay", "draw", "ride", "stay")),
    ],
)
def test_each_timbuktu_order_has_one_spelling(line, order):
    assert Timbuktu.parse(line) == [order]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("forward six", "forward 6"),
        ("foward 6", "forward 6"),
        ("fwd 6", "forward 6"),
        ("f6", "forward 6"),
        ("6 forward", "forward 6"),
        ("forward 6 rdie", "forward 6 ride"),
        ("forward 6 thanks", "forward 6"),
        ("forward 6 and take the jeep", "forward 6 ride"),
        ("i'll go back two fields", "back 2"),
        ("backwards 2", "back 2"),
        ("bakc 2", "back 2"),
        ("forward", "forward NUMBER"),
        ("back", "back NUMBER"),
        ("rol", "roll"),
        ("roll the dice", "roll"),
        ("roll and stay", "roll stay"),
        ("draw a card", "draw"),
        ("darw", "draw"),
        ("take the canoe", "ride"),
    ],
)
def test_a_near_miss_at_timbuktu_gets_a_suggestion(line, meant):
    assert suggestion(Timbuktu, line) == meant


@pytest.mark.parametrize("ruleset", [Desert, Timbuktu])
def test_prose_gets_no_suggestion(ruleset):
    assert {line: meant for line in PROSE if (meant := suggestion(ruleset, line))} == {}


WORDS = (
    "red r pink gren blue extra place and b1 c1 z99 a0 7f forward back roll draw ride stay six "
    "0 2 6 11 999 \u00b2 \u0663 , ; . ! - { }"
)
lines = st.one_of(
    st.text(max_size=40),
    st.builds(
        str.join,
        st.sampled_from([" ", "", ", "]),
        st.lists(st.sampled_from(WORDS.split()), max_size=6),
    ),
).map(str.lower)


@pytest.mark.parametrize("game", [position("R1 . . . G2"), race(4)], ids=["desert", "timbuktu"])
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(line=lines)
def test_any_line_is_played_or_refused_and_spellings_and_suggestions_are_readable(game, line):
    parse = game.rules.parse
    try:
        orders = parse(line)
    except Unreadable as refusal:
        meant = refusal.suggestion
        if meant and meant.islower():
            assert ", ".join(parse(meant)) == meant
        return
    assert [parse(order) for order in orders] == [[order] for order in orders]
    try:
        assert game.play(line).state != game.state
    except (Illegal, Incomplete) as refusal:
        assert str(refusal).endswith(".")
