from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from pbem.games.desert import Desert
from pbem.games.desert.state import MODULES
from pbem.games.timbuktu import Timbuktu
from pbem.testing import check_contract
from tests import auction

COMBINATIONS = [",".join(c) or "none" for size in range(5) for c in combinations(MODULES, size)]


def desert_pieces(state):
    cells = " ".join(state.board).split()
    census = Counter(cell for cell in cells if cell[0] in "rgbyp~(")
    pieces = Counter({colour[0]: left for colour, left in state.supply.items()})
    for cell, number in census.items():
        pieces[cell[0] if cell[0].isalpha() else cell] += number
    pieces["bazaar tokens"] = sum(int(cell[1]) for cell in cells if cell[0] == "$")
    for player in state.players:
        pieces.update(f"~{value}" for value in player.water)
        pieces.update({"~g": player.goods, "~x": player.extras + player.extras_spent})
        pieces["bazaar tokens"] += len(player.bazaars)
    return +pieces


def desert_disguise(state, seat, dice):
    def hide(player):
        water = tuple(dice.roll(3) for _ in player.water)
        return replace(player, water=water, bazaars=tuple(5 * dice.roll(3) for _ in player.bazaars))

    players = tuple(p if n == seat else hide(p) for n, p in enumerate(state.players, 1))
    return replace(state, players=players, djinn_deck=tuple(dice.shuffled(state.djinn_deck)))


def timbuktu_pieces(state):
    return Counter(sum((player.cards for player in state.players), state.pile))


def timbuktu_disguise(state, seat, dice):
    others = [player.cards for n, player in enumerate(state.players, 1) if n != seat]
    unseen = dice.shuffled(sum(others, state.pile))
    players = tuple(
        player if n == seat else replace(player, cards=tuple(unseen.pop() for _ in player.cards))
        for n, player in enumerate(state.players, 1)
    )
    return replace(state, players=players, pile=tuple(unseen))


def check_desert(players, **options):
    check_contract(
        "desert", players, options, pieces=desert_pieces, disguise=desert_disguise, games=1
    )


@pytest.mark.slow
@pytest.mark.parametrize("board", ["mountains", "river"])
@pytest.mark.parametrize("modules", COMBINATIONS)
def test_desert_with_every_combination_of_modules(board, modules):
    players = 2 + (COMBINATIONS.index(modules) + (board == "river")) % 4
    check_desert(players, map=board, modules=modules)


@pytest.mark.parametrize("players", Desert.players)
@pytest.mark.parametrize("modules", ["none", "all"])
def test_desert_with_every_player_count(players, modules):
    check_desert(players, modules=modules, short_opening="1")


@pytest.mark.parametrize("players", Desert.players)
def test_desert_with_a_quick_start(players):
    check_desert(players, leaders="auto", modules="all", map=("river", "mountains")[players % 2])


@pytest.mark.parametrize("players", Timbuktu.players)
@pytest.mark.parametrize("discards", ["top", "bottom"])
def test_timbuktu_with_every_player_count(players, discards):
    options = {"discards": discards}
    check_contract(
        "timbuktu", players, options, pieces=timbuktu_pieces, disguise=timbuktu_disguise, games=1
    )


def test_the_contract_notices_a_leak():
    with pytest.raises(AssertionError, match="depends on a secret"):
        check_desert(2, scores="open")


def test_the_contract_notices_a_lost_piece():
    with pytest.raises(AssertionError, match="not conserved"):
        check_contract("timbuktu", 2, pieces=lambda s: len(s.pile), disguise=timbuktu_disguise)


def check_auction(rules, players=3):
    with auction.installed(auction=rules):
        check_contract("auction", players, pieces=auction.pieces, disguise=auction.disguise)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", [auction.Auction, auction.Discreet])
def test_secret_bids_pass_if_they_are_sealed_or_masked(rules, players):
    check_auction(rules, players)


def test_the_contract_notices_secret_orders_in_the_log():
    with pytest.raises(AssertionError, match="the log leaks these orders"):
        check_auction(auction.Leaky)


class Telling(auction.Leaky):
    def orders_as_shown(self, table, hand, orders):
        return f"secretly, {orders[0]}"


def test_the_contract_notices_a_mask_that_tells():
    with pytest.raises(AssertionError, match="the log leaks these orders"):
        check_auction(Telling)


def test_the_contract_notices_if_a_rival_is_sent_sealed_orders(monkeypatch):
    def anyones(match, seat):
        return next((other.sealed.orders for other in match.game.seats if other.sealed), None)

    monkeypatch.setattr("pbem.match.view._sealed", anyones)
    with pytest.raises(AssertionError, match="depends on a secret"):
        check_auction(auction.Auction)
