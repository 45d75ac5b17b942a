"""A turn one step at a time: the steps are exactly the legal turns, and say what they would do."""

from itertools import product

import pytest

from pbem.errors import Refusal
from pbem.games.timbuktu import Timbuktu
from pbem.testing import check_contract
from tests.games.test_contract import timbuktu_disguise, timbuktu_pieces
from tests.rules.games import new, position


def after(game, *orders):
    return game.rules.steps(game.table, game.hand(game.to_move), orders)


def tappable(game, taken=()):
    progress = after(game, *taken)
    assert progress.whole or progress.steps, f"{taken} is a dead end"
    later = (tappable(game, (*taken, step.order)) for step in progress.steps)
    return ({taken} if progress.whole else set()).union(*later)


def is_legal(game, orders):
    try:
        game.play(", ".join(orders))
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("djinn", [None, "red", "no red", "one"])
@pytest.mark.parametrize("last_blue", [False, True])
def test_the_steps_of_desert_are_all_legal_turns_and_no_others(djinn, last_blue):
    game = (
        position("""
        R1 ~x B1 .  G2
        ## ## ## .  ##
    """)
        .edit(djinn=djinn)
        .edit_player(1, extras=1)
    )
    if last_blue:
        game = game.edit(supply=game.state.supply | {"blue": 1})
    pieces = [" ".join(each) for each in product(("red", "blue"), ("b1", "d1", "d2"))]
    orders = [*pieces, *(f"extra {piece}" for piece in pieces)]
    turns = (turn for length in (1, 2, 3) for turn in product(orders, repeat=length))
    legal = {turn for turn in turns if is_legal(game, turn)}
    assert legal and tappable(game) == legal


def test_a_camel_says_what_it_would_score_and_enclose():
    game = position("""
        .  R1 ~3 .  .  G2
        .  .  .  .  .  .
        ## ## .  .  .  .
    """)
    steps = {step.order: step for step in after(game).steps}
    assert (steps["red c1"].badge, steps["red c1"].effect) == ("+3", "red camel, 3 points")
    assert (steps["red b2"].badge, steps["red c2"].badge) == ("+2", "")
    progress = after(game, "red c1", "red b2")
    assert progress.whole and progress.effects == [
        "That would score 3 points.",
        "At c1: took 1 water hole.",
        "At b2: enclosed 2 hexes.",
        "The enclosed land adds 2 points at the end.",
    ]
    played = game.play("red c1, red b2").table
    assert (progress.table.board, progress.table.enclosures) == (played.board, played.enclosures)


def test_a_field_shows_its_distance_and_the_picture_shows_the_kick():
    game = new(Timbuktu).edit(to_move=1).edit_player(1, field=1).edit_player(2, field=2)
    steps = {step.order: step for step in after(game).steps}
    assert (steps["forward 1"].place.name, steps["forward 1"].badge) == ("2", "+1")
    assert steps["back 1"].badge == "-1" and steps["roll"].place is None
    assert [player.field for player in after(game, "forward 1").table.players] == [2, 0]


def test_after_a_roll_onto_a_route_its_two_ends_are_the_steps():
    game = new(Timbuktu).edit(to_move=1, asked=True).edit_player(1, field=6)
    assert {step.order: step.place.name for step in after(game).steps} == {
        "ride": "17",
        "stay": "6",
    }


def off_the_picture(step):
    return step._replace(place=step.place and step.place._replace(x=1.5))


@pytest.mark.parametrize(
    ("spoil", "breach"),
    [
        (lambda p: p._replace(steps=p.steps[:0]), "no steps lead to"),
        (lambda p: p._replace(whole=True), "whole is wrong"),
        (lambda p: p._replace(steps=p.steps * 2), "offered twice"),
        (lambda p: p._replace(steps=[*map(off_the_picture, p.steps)]), "off the picture"),
    ],
)
def test_the_contract_notices_wrong_steps(monkeypatch, spoil, breach):
    steps = Timbuktu.steps
    monkeypatch.setattr(Timbuktu, "steps", lambda *arguments: spoil(steps(*arguments)))
    with pytest.raises(AssertionError, match=breach):
        check_contract("timbuktu", 2, pieces=timbuktu_pieces, disguise=timbuktu_disguise, games=1)
