"""The chart, the hard bot's memory and play, and the quick bot on dear tracks."""

from functools import cache

import pytest

from pbem.games.timbuktu import Timbuktu
from pbem.games.timbuktu.chart import Chart
from pbem.games.timbuktu.memory import recall
from pbem.games.timbuktu.state import CARDS, Track
from pbem.rules import Dice, SeenTurn
from tests.duels import timbuktu as duel
from tests.duels.timbuktu_track import BUILT_IN
from tests.games.timbuktu.test_timbuktu_tracks import JUNCTIONS, priced
from tests.rules.games import FIRST_TRACK, new, race, write


def hard(game, past=()):
    return game.rules.bot_at_level("hard", game.table, game.hand(game.to_move), past, Dice("bot"))


def watched(game, seat, *turns):
    """The game after these turns, and what one seat saw of them."""
    past = []
    for turn in turns:
        mover, game = game.to_move, game.play(turn)
        heard = [e.facts for e in game.events if e.facts and (e.only is None or seat in e.only)]
        past.append(SeenTurn(mover, turn, {k: v for facts in heard for k, v in facts.items()}))
    return game, past


def opening(**options):
    game = new(Timbuktu, track=FIRST_TRACK, **options).edit(to_move=1)
    return game.edit_player(1, camels=30).edit_player(2, camels=30)


def test_the_chart_agrees_with_plain_value_iteration():
    track = Track(mask=14, forward=tuple(range(2, 31, 3)), back=tuple(range(4, 44, 4)))

    @cache
    def turns(field, camels, horizon):
        if field == 14 or not horizon:
            return 0

        def after(fields, gain):
            is_legal = 0 <= field + fields <= 14 and camels + gain >= 0
            return turns(field + fields, min(70, camels + gain), horizon - 1) if is_legal else None

        rolled = 0
        for pips in range(2, 13):
            left = after(pips, 10 - track.cost(pips))
            rolled += (6 - abs(pips - 7)) / 36 * (after(0, 0) if left is None else left)
        moved = [after(*m) for n in range(1, 11) for m in ((n, -track.cost(n)), (-n, 4 * n))]
        return 1 + min(rolled, *(left for left in moved if left is not None))

    chart = Chart(track, ("jeep", "canoe"), 1)
    for field, camels in (0, 6), (0, 30), (5, 0), (9, 13), (9, 14), (13, 0):
        assert chart.standing(field, camels, ()) == pytest.approx(turns(field, camels, 14), abs=0.2)


def test_memory_follows_played_cards_into_the_pile_and_into_a_rivals_hand():
    game, past = watched(opening(), 1, "forward 4", "forward 1", "forward 2 ride", "draw")
    memory = recall(game.table, game.hand(), past)
    assert memory.pile == ["machete", *[None] * 20]
    assert memory.hands[1] == [*CARDS, "jeep"]


def test_memory_lacks_a_card_that_a_rival_drew_in_secret():
    for hands, is_seen in ("hidden", False), ("open", True):
        start = opening(hands=hands)
        game, past = watched(start, 1, "forward 1", "draw")
        drawn = recall(game.table, game.hand(), past).hands[1][-1]
        assert drawn == (start.state.pile[0] if is_seen else None)


def test_memory_puts_discards_at_the_bottom_if_the_game_does():
    game, past = watched(opening(discards="bottom"), 1, "forward 6 ride", "forward 1")
    assert recall(game.table, game.hand(), past).pile == [*[None] * 20, "jeep"]


def test_memory_is_blank_after_an_edit():
    game, past = watched(opening(), 1, "forward 6 ride", "forward 1")
    game = game.edit(pile=("tent",))
    assert recall(game.table, game.hand(), past).pile == [None]


def test_the_hard_bot_draws_the_card_that_it_remembers_on_top():
    start = new(Timbuktu).edit(to_move=1).edit_player(1, camels=12)
    game, past = watched(start, 1, "forward 6 ride", "forward 1")
    assert (hard(game, past), hard(game) == "draw") == ("draw", False)


def test_the_hard_bot_takes_a_win_and_kicks_a_rival_who_is_about_to_win():
    assert hard(race(57, 63, camels=16, track=BUILT_IN)) == "forward 7"
    assert hard(race(52, 57, camels=16, track=BUILT_IN).edit_player(2, cards=())) == "forward 5"


def test_in_a_game_that_drags_on_the_hard_bot_stops_waiting_for_a_safe_field(tmp_path):
    track = priced(tmp_path, [3, 6, 12, 18, 27, 36, 48, 60, 75, 90], list(range(3, 33, 3)))
    game = race(0, 0, camels=20, pile=(), track=track).edit_player(2, camels=9)
    assert hard(game) == "draw"
    assert hard(game, [SeenTurn(2, "draw", {})] * 1000) != "draw"


@pytest.mark.parametrize(("players", "options"), [(2, {}), (4, {"hands": "open"})])
def test_hard_bots_finish_and_repeat_a_game_with_junctions(tmp_path, players, options):
    rules = new(Timbuktu, players, track=write(tmp_path, JUNCTIONS), **options).rules
    one, other = (duel.play(rules, [duel.hard_bot()] * players, "same", 200) for _ in range(2))
    assert one[:3] == other[:3]


@pytest.mark.parametrize(
    ("forward", "back", "routes"),
    [
        ([3, 6, 12, 18, 27, 36, 48, 60, 75, 90], list(range(3, 33, 3)), ""),
        ([1, 20, 30, 40, 50, 60, 70, 80, 90, 99], [1] * 9 + [20], "road: [[3, 13]]"),
        ([5, 16, 30, 40, 50, 60, 70, 80, 90, 99], list(range(3, 33, 3)), "road: [[1, 11]]"),
        ([3, *[99] * 9], [4] * 10, ""),
    ],
)
def test_quick_bots_finish_on_a_dear_track(tmp_path, forward, back, routes):
    rules = new(Timbuktu, track=priced(tmp_path, forward, back, routes)).rules
    assert duel.play(rules, [duel.quick] * 2, "dear", most=1000).turns < 400
