"""The quick bot and the camel that ends the game."""

import pytest

from pbem.rules import Dice
from tests.rules.games import position

TEMPTING = """
    R1 ~3 .  .  .  .  G2
    .  .  .  .  .  .  .
    B1 .  .  .  .  .  .
"""


def after_the_bot(game):
    return game.play(game.rules.bot(game.table, game.hand(), Dice("bot")))


@pytest.mark.parametrize("left", [1, 2])
@pytest.mark.parametrize("chips", [{"oases": 6}, {"water": (2,) * 15}, {"goods": 6}])
def test_behind_it_leaves_the_last_camel_even_with_a_token_to_spend(chips, left):
    game = position(TEMPTING, supply={"red": left}).edit_player(1, extras=1).edit_player(2, **chips)
    assert after_the_bot(game).to_move == 2


def test_ahead_it_takes_the_last_camel():
    game = after_the_bot(position(TEMPTING, supply={"red": 1}).edit_player(1, oases=6))
    assert game.to_move is None


def test_it_counts_what_the_last_camel_itself_wins():
    game = after_the_bot(position(TEMPTING, supply={"red": 1}).edit_player(2, oases=2))
    assert game.to_move is None
    assert game.scores[0] > game.scores[1]


@pytest.mark.parametrize(("open_scores", "to_move"), [(False, None), (True, 2)])
def test_it_reads_a_rivals_chips_only_when_they_are_open(open_scores, to_move):
    game = position(TEMPTING, supply={"red": 1}, open_scores=open_scores)
    assert (
        after_the_bot(game.edit_player(1, oases=4).edit_player(2, water=(3,) * 16)).to_move
        == to_move
    )


def test_it_does_not_use_up_the_hex_that_it_needs_to_play_on():
    game = position("R1 ~3 B1 ## ## ## G2 .\n.  ## ## ## ## ## ## .", supply={"red": 2})
    assert after_the_bot(game.edit_player(2, oases=9)).to_move == 2


def test_without_a_choice_it_ends_the_game():
    game = position(TEMPTING, supply={"red": 1}, djinn="red").edit_player(2, oases=9)
    assert after_the_bot(game).to_move is None
