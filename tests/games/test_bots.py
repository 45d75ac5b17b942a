import pytest

from pbem.games.desert import Desert
from pbem.games.timbuktu import Timbuktu
from pbem.rules import Dice
from tests.duels import bots
from tests.rules.games import Loaded, enclosed, position, race


def advice(game):
    return game.rules.bot(game.table, game.hand(game.to_move), Dice("bot"))


def test_the_desert_bot_closes_a_rich_enclosure():
    game = position("""
        ~3 ~3 .  R1 .  .
        ~3 .  .  r1 .  .
        .  .  r1 r1 .  G2
        .  .  .  .  .  .
    """)
    assert {"a1", "a2", "b1"} <= enclosed(game.play(advice(game)))


def test_the_desert_bot_obeys_a_djinn_against_its_interest():
    game = position("R1 ~3 ~3 . B1 . . G2", djinn="blue")
    assert game.play(advice(game)).table.supply["blue"] == 19


def test_the_timbuktu_bot_takes_a_win():
    assert advice(race(57, camels=16)) == "forward 7"


def test_the_timbuktu_bot_rides_forward_when_asked():
    assert advice(race(0).play("roll", dice=Loaded(3, 3))) == "ride"


@pytest.mark.parametrize("ruleset", [Desert, Timbuktu])
def test_a_bot_beats_a_random_player_from_either_seat(ruleset):
    rules = bots.set_up(ruleset, 2)
    assert bots.play(rules, [rules.bot, rules.any_turn], "one").winners == [1]
    assert bots.play(rules, [rules.any_turn, rules.bot], "two").winners == [2]


def test_the_benchmarks_greedy_player_beats_a_random_one():
    rules = bots.set_up(Desert, 2, map="river", modules="all")
    assert bots.play(rules, [rules.any_turn, bots.greedy], "one").winners == [2]
