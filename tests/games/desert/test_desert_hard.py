"""The hard Desert bot. Its strength is measured by benchmarks/desert_duel.py."""

import os
import subprocess
import sys
from functools import partial

import pytest

from pbem.games.desert import Desert, orders
from pbem.games.desert.hard import Effort, choose, search
from pbem.games.desert.hard.estimate import STAGES, TERMS
from pbem.games.desert.hard.judge import Judge
from pbem.games.desert.hard.memory import chip_points
from pbem.games.desert.hard.node import Move, root
from pbem.games.desert.hard.weights import WEIGHTS
from pbem.rules import Dice, SeenTurn
from tests.duels import desert as desert_duel
from tests.rules.games import ROOT, enclosed, new, position, write

SMALL = Effort(positions=40)


def hard(game, past=(), effort=None):
    return choose(game.table, game.hand(game.to_move), past, Dice("bot"), effort)


def played(game, effort=SMALL, every=1):
    """Each position of a game, with the turns before it. Between the bot's, turns are random."""
    past, dice = [], Dice("test")
    while seat := game.to_move:
        yield game, tuple(past)
        if len(past) % every:
            turn = game.rules.any_turn(game.table, game.hand(seat), dice)
        else:
            turn = hard(game, past, effort)
        past.append(SeenTurn(seat, turn, {}))
        game = game.play(turn, dice=dice)
    yield game, tuple(past)


def after(turns, players=2, **options):
    game = new(Desert, players, leaders="auto", **options)
    return next(game for number, game in enumerate(game.turns("bot"), 1) if number == turns)


@pytest.fixture(autouse=True)
def no_fallback(monkeypatch):
    """The quick bot would hide a search that found no legal turn."""
    monkeypatch.setattr(search, "bot", None)


def test_it_blocks_an_enclosure_rather_than_take_water():
    game = position("""
        .  .  .  .  R2 .  .  .  .  .
        .  .  .  .  r2 .  .  .  .  .
        .  ~3 .  .  r2 .  .  .  .  .
        .  .  .  .  .  B1 b1 b1 ~3 .
        .  .  .  .  .  .  .  .  ~3 .
    """)
    assert len(enclosed(game.play("blue i4, blue i5", "red e4, red e5"))) == 20
    game = game.play(hard(game))
    assert "b3" not in enclosed(game.play(hard(game)))


def test_it_closes_an_enclosure_that_a_rival_is_about_to_enter():
    game = position("""
        .  .  .  .  R1 ~3 .  .  .  .
        .  .  .  .  r1 ~3 .  .  .  .
        .  .  .  .  r1 .  .  .  .  .
        .  .  .  .  .  B2 b2 b2 .  .
        .  .  .  .  .  .  .  .  .  .
    """)
    assert {"a1", "c4"} <= enclosed(game.play(hard(game)))


LAST_RED = """
    R1 r1 .  .  .  .  .  .  .  R2
    .  .  .  .  .  .  .  .  .  .
    B1 .  .  .  .  .  .  .  .  B2
"""


def test_it_takes_an_end_that_wins():
    game = position(LAST_RED, supply={"red": 1})
    game = game.play(hard(game))
    assert game.to_move is None
    assert game.scores[0] > game.scores[1]


def test_it_finds_a_winning_end_two_camels_away():
    game = position(LAST_RED, supply={"red": 2})
    assert game.play(hard(game)).to_move is None


def test_it_refuses_an_end_that_loses_though_the_last_camel_would_score():
    game = position(LAST_RED.replace("r1 . ", "r1 ~3"), supply={"red": 1}).edit_player(2, oases=6)
    assert "red" not in hard(game)


def test_it_denies_a_rival_the_end_that_would_win():
    game = position(
        """
        R1 r1 .  .  .  .  .  .  .  R2
        .  .  .  .  .  .  .  .  r2 r2
        B1 ~1 .  .  .  .  .  .  .  .
        ~1 .  .  .  .  .  .  .  .  B2
        """,
        supply={"red": 3},
    )
    careless = game.play("blue b3, blue a4", "red i1, red h1")
    assert careless.state.supply["red"] == 1
    game = game.play(hard(game))
    game = game.play(hard(game))
    assert game.to_move or game.scores[0] > game.scores[1]


def test_it_meets_a_djinns_demand_before_it_ends_the_game():
    game = position(LAST_RED, supply={"red": 1}, djinn="blue")
    assert [order.colour for order in orders.parse(hard(game))] == ["blue", "red"]


def test_it_spends_an_extra_camel_to_end_the_game_ahead():
    game = position(LAST_RED, supply={"red": 3}).edit_player(1, extras=1)
    assert game.play(hard(game)).to_move is None


def test_the_ruleset_offers_it_as_the_hard_level():
    game = position(LAST_RED, supply={"red": 2})
    turn = game.rules.bot_at_level("hard", game.table, game.hand(1), (), Dice("bot"))
    assert Desert.bot_levels == ("hard",)
    assert game.play(turn).to_move is None


def test_its_turns_are_the_same_whatever_the_hash_seed():
    script = (
        "from tests.games.desert.test_desert_hard import *\n"
        "print(hard(new(Desert, 3, modules='all'), (), SMALL))\n"
        "print(hard(after(9, 3, modules='all'), (), Effort(positions=400)))"
    )
    turns = [
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    ]
    assert turns[0] == turns[1]
    assert len(turns[0].splitlines()) == 2


def test_face_down_chips_and_the_djinn_deck_do_not_sway_it():
    game = position(LAST_RED, supply={"red": 1}, djinn_deck=("one", "three"))
    poor = game.edit_player(2, water=(1,) * 8)
    rich = game.edit_player(2, water=(3,) * 8).edit(djinn_deck=("three", "one"))
    assert hard(poor) == hard(rich)


def test_with_open_scores_it_counts_a_rivals_chips_exactly():
    game = position(LAST_RED, supply={"red": 1}, open_scores=True)
    poor, rich = (game.edit_player(2, water=(value,) * 8) for value in (1, 3))
    assert poor.play(hard(poor)).to_move is None
    assert rich.play(hard(rich)).to_move == 2


def test_it_works_out_each_rivals_bazaar_tokens_from_the_past():
    game, past = new(Desert, 4, map="river", modules="bazaars", leaders="auto"), []
    while game.to_move and len(past) < 40:
        past.append(SeenTurn(game.to_move, game.rules.bot(game.table, game.hand(), Dice("")), {}))
        game = game.play(past[-1].orders)
    for seat in range(1, 5):
        game = game.edit_player(seat, water=())
    assert len({sum(player.bazaars) for player in game.state.players[1:]}) > 1
    assert chip_points(game.table, game.hand(game.to_move), past) == game.scores
    guess = chip_points(game.table, game.hand(game.to_move), [SeenTurn(2, "resign", {})])
    assert sum(guess) == pytest.approx(sum(game.scores))


@pytest.mark.parametrize(
    "nomads", ["oases,river", "rim,palms", "water,area", "enclosures,long", "even,mountain"]
)
def test_the_search_scores_a_whole_game_as_the_rules_do(nomads):
    board = "river" if "river" in nomads else "mountains"
    game = new(Desert, 3, map=board, modules="all", nomads=nomads, leaders="auto")
    node, bits = root(game.table, game.scores), game.table.position.grid.bit
    while game.to_move:
        turn = game.rules.bot(game.table, game.hand(game.to_move), Dice("test"))
        node.seat = game.to_move
        for order in orders.parse(turn):
            node = node.with_camel(Move(order.colour, bits[order.hex], order.extra))
        game = game.play(turn)
    assert node.final_scores() == game.scores
    counts = [list(race) for race in zip(*(purse.races for purse in node.purses), strict=True)]
    assert counts == [race.values for race in game.table.races]


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (3, {"modules": "all", "map": "river"}),
        (4, {"modules": "djinns,specials", "leaders": "auto"}),
        (5, {"modules": "all"}),
    ],
)
def test_its_turns_are_legal_to_the_end(players, options):
    *_, (game, past) = played(new(Desert, players, **options), every=players + 1)
    assert min(game.state.supply.values()) == 0
    assert len(past) > 20


@pytest.mark.parametrize(
    "rows",
    [
        ["." * 26],
        [".#.#.#.#.#.#.#.#.#.#.#"],
        ["....", ".w..", "....", "w..."],
        ["..1#....", ".P.#..B.", "...#3...", "########", "........", "..w..w.."],
    ],
    ids=["a strip", "no room to grow", "cramped", "islands"],
)
def test_it_plays_odd_maps_to_the_end(tmp_path, rows):
    board = write(tmp_path, f"rows: {rows}")
    *_, (game, past) = played(new(Desert, 2, map=board, modules="all"))
    assert game.to_move is None
    assert len(past) >= 10


@pytest.mark.parametrize("leaders", ["placed", "auto"])
def test_the_budget_bounds_the_work_on_the_largest_map(tmp_path, monkeypatch, leaders):
    board = write(tmp_path, f"rows: {['.w...O.......w...B........'] * 40}")
    game = new(Desert, 5, map=board, modules="all", leaders=leaders)
    valued, value = [], Judge._value
    monkeypatch.setattr(Judge, "_value", lambda *given: valued.append(1) or value(*given))
    game.play(hard(game, effort=Effort(positions=100)))
    assert 50 <= len(valued) <= 105


def test_every_term_has_a_weight_for_every_stage():
    assert {term: len(row) for term, row in WEIGHTS.items()} == dict.fromkeys(
        TERMS, len(STAGES) + 1
    )


def test_on_a_small_budget_it_is_a_match_for_the_quick_bot():
    hero = partial(choose, effort=Effort(positions=90, depth=0))
    report = desert_duel.duel(hero, desert_duel.quick_bot, games=2, boards=["generated"])
    assert report.startswith(("won 1 of 2", "won 2 of 2"))
