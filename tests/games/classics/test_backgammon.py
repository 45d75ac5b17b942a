"""Backgammon's checkers. A position is given by its moves and rolls; White's die opens first."""

import re

import pytest

from pbem.games.classics.backgammon.board import BAR, CHECKERS, Board, plays
from pbem.rules import Ambiguous, Dice, Unreadable
from pbem.testing import check_contract
from tests.games.classics.games import Game, backgammon_after, backgammon_at

after = backgammon_after


def logged(game, typed):
    return game.rules.parse_in_position(*game.view, game.rules.parse(typed))[0]


SPLIT = ("roll 6-2", "24/18 13/11")  # Black now sees lone checkers on 1, 7 and 14.
BARRED = (*SPLIT, "roll 6-1", "13/7 8/7", "roll 4-3")


@pytest.mark.parametrize(
    ("moves", "expected", "spellings"),
    [
        (["roll 3-1"], "8/5 6/5", "8/5 6/5|6/5, 8/5|8-5 6-5|31: 8/5 6/5|3-1: 8 / 5; 6 / 5"),
        (["roll 3-1"], "8/5 6/5", "3-1 8/5 6/5|1-3 8-5 6-5"),
        (["roll 5-6"], "24/13", "24/13|24/18/13|24/18 18/13"),
        ([*SPLIT, "roll 6-6"], "24/18(2) 13/7*(2)", "13/7(2) 24/18x2|24/18 24/18 13/7* 13/7"),
        (["roll 3-1"], "8/5 6/5", "31 8/5 6/5|(31) 8/5 6/5!|1) 13: 8/5 6/5 !?"),
        ([*SPLIT, "roll 2-2"], "24/18 6/4", "24/22/20/18 6/4|2-2 24/22 22/20 20/18 6/4"),
        ([*SPLIT, "roll 6-2"], "13/11/5", "13/11 11/5"),
        (BARRED, "bar/21 13/10", "bar/21 13/10|b/21 13/10|13/10 25/21"),
    ],
)
def test_a_turn_is_logged_in_one_notation(moves, expected, spellings):
    game = after(*moves)
    assert {logged(game, typed) for typed in spellings.split("|")} == {expected}


def test_the_higher_opening_die_begins():
    assert (after("roll 3-1").seat, after("roll 1-3").seat) == (1, 2)


def test_two_routes_that_hit_differently_are_a_question():
    game = after(*SPLIT, "roll 6-2")
    with pytest.raises(Ambiguous) as doubt:
        logged(game, "13/5")
    assert set(doubt.value.turns) == {"13/7*/5", "13/11/5"}
    game.play("13/7/5")
    assert game.table.on_bar(1) == 1 and game.news.startswith("Hits on 7.")


@pytest.mark.parametrize(
    ("moves", "typed", "says"),
    [
        (["roll 3-1"], "8/5", "as many of your dice"),
        (["roll 3-1"], "1/4 1/2", "from higher points to lower ones"),
        (["roll 3-1"], "7/4 6/5", "no checker on 7"),
        (["roll 3-1"], "bar/22 6/5", "no checker on the bar"),
        (["roll 3-1"], "13/12 13/10", "Point 12 is blocked"),
        (["roll 3-1"], "8/3 6/5", "do not fit your roll of 3-1"),
        (["roll 3-1"], "8/5(2)", "do not fit your roll of 3-1"),
        (["roll 6-1"], "6/off 6/5", "bear off only when"),
        ([*SPLIT, "roll 5-5"], "24/14(2)", "The way from 24 is blocked"),
        (BARRED, "13/9 13/10", "must enter before"),
    ],
)
def test_a_refusal_names_the_rule_and_legal_turns(moves, typed, says):
    refusal = after(*moves).refusal(typed)
    assert says in refusal and 'Among your legal turns are: "' in refusal


@pytest.mark.parametrize(
    "line", ["13", "12/31", "030/1234", "13/8 and more", "1/2/2026", "12:", "11:15"]
)
def test_other_numbers_are_no_turn(line):
    with pytest.raises(Unreadable):
        Game("backgammon").rules.parse(line)


def test_each_side_has_its_home_board_at_the_bottom_right():
    table = after(*SPLIT, "roll 2-1").table
    assert table.lines_for(1)[-3] == "|  X  O  .  .  O  . |   |  O  .  .  .  .  X |"
    assert table.lines_for(2)[-3] == "|  O  .  .  .  X  O |   |  X  .  .  .  .  O |"
    assert table.lines_for(2)[-1] == "  12 11 10  9  8  7        6  5  4  3  2  1"


def test_a_roll_that_is_not_the_players_plays_nothing():
    assert "Your roll is 3-1" in after("roll 3-1").refusal("22: 24/20")


def test_bearing_off_with_one_die_forgotten_is_a_question():
    game = backgammon_at({4: 1, 2: 2}, {6: 15}, dice=(6, 2))
    with pytest.raises(Ambiguous) as doubt:
        logged(game, "4/off")
    assert doubt.value.turns == ("4/2/off",)
    assert logged(game, "4/2/off") == "4/2/off"


def test_only_the_higher_die_is_played_where_either_fits_alone():
    game = backgammon_at({24: 1, 1: 14}, {12: 2, 2: 13}, dice=(6, 5))
    assert game.rules.forced(game.state) == "24/18"


def test_the_legal_plays_are_those_of_openspiel():
    pyspiel = pytest.importorskip("pyspiel")

    def board_of(native, player):
        def side(player):
            points = [native.board(player, p - 1 if player else 24 - p) for p in range(1, BAR)]
            barred = native.board(player, 100)
            return (CHECKERS - sum(points) - barred, *points, barred)

        return Board(side(player), side(1 - player))

    def ends(native, player):
        if native.current_player() != player:
            return {board_of(native, player)}
        return set().union(*(ends(native.child(a), player) for a in native.legal_actions()))

    dice, compared = Dice("openspiel"), 0
    for _ in range(4):
        native = pyspiel.load_game("backgammon").new_initial_state()
        while not native.is_terminal():
            is_roll, action = native.is_chance_node(), dice.choice(native.legal_actions())
            text = native.action_to_string(native.current_player(), action)
            native.apply_action(action)
            if is_roll:
                roll, player = text.partition("roll: ")[2][:2], native.current_player()
                board = board_of(native, player)
                ours = set(map(board.after, plays(board, tuple(map(int, roll)))))
                assert ours == ends(native, player), (board, roll)
                compared += 1
    assert compared > 200


def test_the_bot_makes_the_classic_opening_points():
    assert [after(f"roll {roll}").bot() for roll in ("3-1", "4-2", "6-1")] == [
        "8/5 6/5",
        "8/4 6/4",
        "13/7 8/7",
    ]


@pytest.mark.parametrize(
    ("white", "changes", "says"),
    [({19: 15}, {}, "both sides"), ({6: 15}, {"dice": ()}, "dice"), ({6: 15}, {"cube": 3}, "cube")],
)
def test_an_edit_that_cannot_be_played_on_is_named(white, changes, says):
    game = backgammon_at(white, {6: 15}, **{"dice": (3, 1), **changes})
    with pytest.raises(ValueError, match=says):
        game.rules.check(game.state)


@pytest.mark.parametrize("options", [{}, {"match": "2"}])
def test_the_contract(options):
    def checkers(state):
        return [(sum(side), min(side)) for side in (state.white, state.black)]

    check_contract(
        "backgammon", 2, options, pieces=checkers, disguise=lambda state, *_: state, games=1
    )


def test_a_game_is_played_to_its_end_by_mail(club):
    club.new("backgammon", "duel")
    forms = ["I'll play {}, thanks", "{}"]
    while not (game := club.show("duel"))["over"]:
        mail = club.last(mover := game["to_move"][0])
        spoken = re.sub(r"\b(\d+)/(\d+)\b", r"\1 to \2", mail.example)
        typed = spoken if re.fullmatch(r"\d+/\d+ \d+/\d+", mail.example) else mail.example
        answer = club.reply(mover, forms[game["turn"] % 3 > 0].format(typed))
        assert club.turn("duel") > game["turn"], answer
    assert len(game["winners"]) == 1 and "point" in club.last("Ann")
    club.ok("verify duel")


def test_a_date_below_the_name_is_asked_about(club):
    club.new("backgammon", "bg")
    assert "roll of 2-1" in club.last("Ann")
    assert "Did you mean this?" in club.reply("Ann", "Will think.\n\nAnn\n13/10")
    assert club.turn("bg") == 0


def test_a_roll_that_could_be_a_move_is_dropped_only_on_a_yes():
    with pytest.raises(Ambiguous) as doubt:
        logged(after("roll 6-1"), "6-1 13/7 8/7")
    assert list(doubt.value.turns) == ["13/7 8/7"]
