"""Tracks with long routes and shared stops, tracks that are refused, and our own."""

import msgspec
import pytest

from pbem.games.timbuktu import Timbuktu
from pbem.match import file, replay, upgrade
from pbem.rules import Ambiguous, BadOptions, Dice, Illegal
from tests.duels import timbuktu_track
from tests.reading.replies import outcome
from tests.rules.games import FIRST_TRACK, ROOT, Loaded, new, race, write

JUNCTIONS = """\
mask: 50
snake: [4]
road: [[6, 17, 28], [33, 44]]
river: [[9, 17, 33, 44]]
forward: [1, 2, 4, 6, 9, 12, 16, 20, 25, 30]
back: [3, 6, 9, 12, 15, 18, 21, 24, 27, 30]
"""


@pytest.fixture
def track(tmp_path):
    return write(tmp_path, JUNCTIONS)


def priced(tmp_path, forward, back, routes=""):
    return write(tmp_path, f"mask: 40\nforward: {forward}\nback: {back}\n{routes}")


@pytest.mark.parametrize(
    ("start", "turn", "end", "spent"),
    [
        (5, "forward 1 ride", 17, "jeep"),
        (27, "forward 1 ride", 17, "jeep"),
        (16, "forward 1 ride jeep", 28, "jeep"),
        (16, "forward 1, ride canoe", 33, "canoe"),
        (16, "forward 1 ride jeep back", 6, "jeep"),
        (18, "back 1 ride canoe back", 9, "canoe"),
        (16, "forward 1 ride to 9", 9, "canoe"),
        (32, "forward 1 ride back", 17, "canoe"),
        (32, "forward 1 ride canoe forward", 44, "canoe"),
    ],
)
def test_a_ride_goes_to_the_next_stop_that_the_order_names(track, start, turn, end, spent):
    game = race(start, track=track).play(turn)
    assert (game.hand().field, game.state.pile[0], len(game.hand().cards)) == (end, spent, 4)


def test_an_order_that_fits_two_rides_is_asked_about(track):
    with pytest.raises(Ambiguous) as asked:
        race(16, track=track).play("forward 1 ride")
    assert asked.value.turns == ("forward 1 ride canoe", "forward 1 ride jeep")


def test_a_ride_that_names_no_way_never_turns_back_for_want_of_a_card(tmp_path):
    track = write(tmp_path, JUNCTIONS.replace("[6, 17, 28]", "[6, 17]"))
    with pytest.raises(Illegal, match="needs a canoe"):
        race(16, cards=("jeep",), track=track).play("forward 1 ride")


def test_a_ride_that_does_not_exist_is_refused_with_those_that_do(track):
    with pytest.raises(Illegal, match=r"No such ride leaves field 6\. .* jeep to 17\."):
        race(5, track=track).play("forward 1 ride canoe")


@pytest.mark.parametrize(
    ("turn", "end", "asked"),
    [("roll ride", 17, True), ("roll ride jeep", 28, False), ("roll ride canoe back", 9, False)],
)
def test_a_roll_rides_on_only_if_one_ride_fits(track, turn, end, asked):
    game = race(15, track=track).play(turn, dice=Loaded(1, 1))
    assert (game.hand().field, game.table.asked) == (end, asked)


def test_each_ride_is_offered_and_can_be_tapped(track):
    game = race(15, track=track).play("roll", dice=Loaded(1, 1))
    steps = game.rules.steps(game.table, game.hand(), ()).steps
    assert {step.order: step.place.name for step in steps} == {
        "ride canoe": "33",
        "ride jeep": "28",
        "ride canoe back": "9",
        "ride jeep back": "6",
        "stay": "17",
    }
    assert [game.play(step.order).hand().field for step in steps] == [33, 28, 9, 6, 17]


def test_two_rides_to_one_stop_are_buttons(track):
    game = race(32, track=track)
    steps = game.rules.steps(game.table, game.hand(), ["forward 1"]).steps
    assert [(step.order, bool(step.place)) for step in steps] == [
        ("ride canoe", False),
        ("ride jeep", False),
        ("ride back", True),
    ]


@pytest.mark.parametrize(
    ("words", "turn"),
    [
        ("one forward and then I take the canoe", "forward 1 ride canoe"),
        ("forward 1, then take the jeep back", "forward 1 ride jeep back"),
        ("forward 1 and drive to 28", "forward 1 ride jeep"),
        ("1 vor und mit dem Kanu zurück", "forward 1 ride canoe back"),
        ("vor 1 fahren kanu zurück", "forward 1 ride canoe back"),
        ("vor 1 fahren jeep zurück", "forward 1 ride jeep back"),
        ("vor 1 fahren kanu", "forward 1 ride canoe"),
        ("vor 1 fahren nach 28", "forward 1 ride jeep"),
    ],
)
def test_a_sentence_chooses_its_ride(track, words, turn):
    game = race(16, track=track)
    assert outcome(words, rules=game.rules, state=game.state) == turn


def test_the_board_marks_a_stop_with_several_rides(track):
    text = "\n".join(race(0, track=track).table.lines)
    assert all(cell in text for cell in ("6=17", "17*", "28=17", "change"))


def test_bots_and_random_players_make_legal_turns_at_junctions(track):
    *_, end = new(Timbuktu, 3, track=track).turns("bot")
    assert max(end.scores) == 50
    game = race(16, 32, track=track)
    for number in range(20):
        assert game.play(game.rules.any_turn(game.table, game.hand(), Dice(str(number)))) != game


def test_a_track_whose_mask_cannot_be_reached_is_refused(tmp_path):
    track = priced(tmp_path, [3, *[99] * 9], [1] * 10)
    with pytest.raises(BadOptions, match=r"mask on field 40 cannot be reached.* beyond field 2,"):
        new(Timbuktu, track=track)


@pytest.mark.parametrize(
    ("forward", "back", "routes"),
    [
        ([3, *[99] * 9], [4] * 10, ""),
        ([3, *[99] * 9], [1] * 9 + [9], "road: [[2, 12]]"),
        ([99, 10, *[99] * 8], [1] * 10, ""),
    ],
)
def test_a_track_that_needs_a_loop_or_luck_is_accepted(tmp_path, forward, back, routes):
    assert new(Timbuktu, track=priced(tmp_path, forward, back, routes)).table.track.mask == 40


def test_a_loop_dominates_the_first_track_and_none_ours():
    first, ours = (new(Timbuktu, **given).table.track for given in ({"track": FIRST_TRACK}, {}))
    assert len(timbuktu_track.fastest(first, 21)) == 10
    assert not timbuktu_track.survey(ours, [21]).has_dominant_loop


def test_a_stored_game_or_lobby_keeps_its_track_and_rules():
    path = ROOT / "tests" / "fixtures" / "format-2" / "timbuktu.yaml"
    match = file.load(path.read_bytes(), "timbuktu")
    setup = match.game.setup
    assert (setup.empty_pile, setup.edition, setup.track.road) == ("free", 1, ((6, 15), (33, 44)))
    assert replay.verify(match) == []
    stored = msgspec.json.encode({"players": 3, "track": setup.track})
    assert upgrade.read_setup(stored, 1, Timbuktu) == setup
