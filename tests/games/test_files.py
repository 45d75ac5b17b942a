"""Maps, decks, tracks and options, good and bad."""

import pytest

from pbem.errors import BadInput
from pbem.games.desert import Desert
from pbem.games.timbuktu import Timbuktu
from pbem.rules import BadOptions
from tests.rules.games import ROOT, new, write

EXAMPLES = ROOT / "games" / "examples"
ROWS = 'rows:\n  - "#....."\n  - "......"\n  - "......"\n'
TRACK = """\
mask: 20
snake: [4]
road: [[6, 15]]
forward: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
back: [2, 2, 2, 2, 2, 2, 2, 2, 2, 2]
"""


def assert_refused(ruleset, option, path, line, cause):
    with pytest.raises(BadInput) as refusal:
        new(ruleset, **{option: path})
    assert str(refusal.value).startswith(f"{path}, line {line}: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (ROWS + '  - "..x..."', 5, 'row 4 has "x" at c4'),
        (ROWS + '  - "....."', 5, "row 4 has 5 hexes, but row 1 has 6"),
        (ROWS + "  - #.....", 5, "starts with # needs quotes"),
        (f'rows: ["{"." * 27}"]', 1, "row 1 has 27 hexes; a row has 1 to 26"),
        ("rows:\n" + '  - "."\n' * 41, 1, "1 to 40 rows, not 41"),
        ("rows: []", 1, "1 to 40 rows, not 0"),
        ("small_rows: 2", 1, '"rows" is missing'),
        (ROWS + "small_rows: 4", 5, "small_rows: give a number from 1 to 3"),
        (ROWS + "rivers: []", 5, 'Did you mean "river"?'),
        (ROWS + "river:\n  - [a2, a3]\n  - [a2, c2]", 7, "a2 and c2 are not neighbours"),
        (ROWS + "river: [[a3, a4]]", 5, '"a4" is not a hex of this map'),
        (ROWS + "river: [[a2, a3, b2]]", 5, "a list of 2 values"),
        (ROWS + "villages:\n  west: [a2]\n  east: [g1]", 7, '"g1" is not a hex of this map'),
        (ROWS + "villages: {west: [a1]}", 5, "a1 of west is a mountain"),
        (ROWS + "villages: {west: [2a]}", 5, '"2a" is not a hex'),
    ],
)
def test_a_broken_map_is_refused_with_the_row_or_hex_at_fault(tmp_path, text, line, cause):
    assert_refused(Desert, "map", write(tmp_path, text), line, cause)


@pytest.mark.parametrize(
    ("option", "text", "line", "cause"),
    [
        ("djinn_deck", "cards:\n  - red\n  - no gren", 3, 'Did you mean "no green"?'),
        ("djinn_deck", "cards: [red]", 1, "at least two cards"),
        ("nomad_deck", "cards:\n  - rim\n  - camels", 3, 'no value "camels"'),
        ("nomad_deck", "cards: [rim, long, rim]", 1, "no card twice"),
        ("nomad_deck", "cards: [rim]", 1, "at least two cards"),
    ],
)
def test_a_broken_deck_is_refused(tmp_path, option, text, line, cause):
    assert_refused(Desert, option, write(tmp_path, text), line, cause)


@pytest.mark.parametrize(
    ("good", "bad", "line", "cause"),
    [
        ("mask: 20", "mask: 100", 1, "the most is 99"),
        ("mask: 20", "mask: far", 1, "expected a whole number"),
        ("[4]", "[20]", 2, "field 20 is not between the start and the mask"),
        ("[4]", "[0]", 2, "field 0 is not between"),
        ("[4]", "[15]", 3, "field 15 is listed twice"),
        ("[6, 15]", "[6]", 3, "a route needs at least 2 stops"),
        ("snake", "snakes", 2, 'Did you mean "snake"?'),
        (", 10]", "]", 4, "forward: give 10 numbers"),
        ("[1,", "[-1,", 4, "the least is 0"),
        ("back: [2", "back: [0", 5, "the least is 1"),
    ],
)
def test_a_broken_track_is_refused(tmp_path, good, bad, line, cause):
    assert_refused(Timbuktu, "track", write(tmp_path, TRACK.replace(good, bad)), line, cause)


@pytest.mark.parametrize(("ruleset", "option"), [(Desert, "map"), (Timbuktu, "track")])
def test_a_missing_file_is_named(tmp_path, ruleset, option):
    with pytest.raises(BadInput, match=r"absent\.yaml: cannot be read"):
        new(ruleset, **{option: tmp_path / "absent.yaml"})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"modules": "bazaars,djins"}, 'modules: There is no module "djins". Did you mean'),
        ({"nomads": "river,rim"}, "nomads: the river nomad needs a river"),
        ({"nomads": "mountain,rim", "map": "river"}, "nomads: the mountain nomad needs a central"),
        ({"nomads": "rim"}, "nomads: name two different cards"),
        ({"nomads": "rim,rim"}, "nomads: name two different cards"),
        ({"nomads": "rim,lung"}, 'nomads: There is no nomad "lung"'),
        ({"nomads": "rim,long", "modules": "djinns"}, "nomads: this option needs nomads among"),
    ],
)
def test_impossible_options_are_refused(options, cause):
    with pytest.raises(BadOptions) as refusal:
        new(Desert, **options)
    assert str(refusal.value).startswith(cause)


def test_a_nomad_deck_must_suit_the_map(tmp_path):
    with pytest.raises(BadOptions, match="fewer than two of these cards suit the map"):
        new(Desert, nomad_deck=write(tmp_path, "cards: [river, rim]"))


def test_by_default_there_are_no_modules_and_scores_are_hidden():
    setup = new(Desert).rules.setup
    assert (setup.modules, setup.open_scores) == ((), False)
    assert new(Desert, modules="none").rules.setup == setup


def test_modules_all_and_scores_open():
    setup = new(Desert, modules="all", scores="open").rules.setup
    assert (setup.modules, setup.open_scores) == (("bazaars", "specials", "djinns", "nomads"), True)


def test_a_map_may_have_26_columns_and_40_rows_in_either_letter_case(tmp_path):
    text = "rows:\n" + f'  - "Wop{"." * 23}"\n' * 40 + "river: [[Z39, Z40]]"
    board = new(Desert, map=write(tmp_path, text)).rules.setup.map
    assert (board.rows[39][:4], board.river) == ("wOP.", (("z39", "z40"),))


def test_the_small_section_drops_the_river_and_villages_beyond_it(tmp_path):
    text = ROWS + "small_rows: 2\nriver: [[b1, b2], [b2, b3]]\nvillages: {w: [a2, a3], s: [c3]}"
    board = new(Desert, map=write(tmp_path, text)).rules.setup.map
    assert (board.river, board.villages) == ((("b1", "b2"),), {"w": ("a2",)})


def test_an_owner_can_replace_both_decks(tmp_path):
    djinns = write(tmp_path, "cards: [one, one, No Red]", "djinns.yaml")
    nomads = write(tmp_path, "cards: [rim, even]", "nomads.yaml")
    state = new(Desert, djinn_deck=djinns, nomad_deck=nomads).state
    assert (sorted(state.djinn_deck), state.nomads) == (["no red", "one", "one"], ("rim", "even"))


def test_an_owner_can_replace_the_track_which_is_copied_into_the_set_up(tmp_path):
    game = new(Timbuktu, track=write(tmp_path, TRACK))
    (tmp_path / "file.yaml").unlink()
    game = game.stored().edit(to_move=1).edit_player(1, camels=11)
    end = game.play("forward 6 ride", "draw", "forward 5")
    assert (end.to_move, end.hand().field, end.hand().camels) == (None, 20, 0)


@pytest.mark.parametrize("players", [2, 5])
def test_the_example_map_and_decks_make_a_whole_game(players):
    files = {"map": "map.yaml", "djinn_deck": "djinns.yaml", "nomad_deck": "nomads.yaml"}
    game = new(Desert, players, modules="all", **{k: EXAMPLES / v for k, v in files.items()})
    assert {"river", "mountain"} <= set(game.rules.setup.nomad_deck)
    *_, end = game.turns("any_turn")
    assert min(end.scores) > 0


def test_the_example_track_and_decks_are_the_built_in_ones():
    decks = {"djinn_deck": EXAMPLES / "djinns.yaml", "nomad_deck": EXAMPLES / "nomads.yaml"}
    assert new(Desert, **decks).rules.setup == new(Desert, modules="djinns,nomads").rules.setup
    assert new(Timbuktu, track=EXAMPLES / "track.yaml").rules.setup == new(Timbuktu).rules.setup
