from collections import Counter

import pytest

from pbem.games.timbuktu import Timbuktu
from pbem.games.timbuktu.state import CARDS
from pbem.rules import Dice, Illegal
from tests.rules.games import Loaded, new, race

ADVENTURES = [(4, "machete"), (8, "helmet"), (12, "tent")]
ROUTES = [(6, 15, "jeep"), (33, 44, "jeep"), (21, 29, "canoe"), (48, 56, "canoe")]


def without(card):
    return tuple(other for other in CARDS if other != card)


def spot(game, seat=1):
    return game.hand(seat).field, game.hand(seat).camels


def forced(game):
    return game.rules.forced(game.state)


def test_two_to_six_play():
    assert list(Timbuktu.players) == [2, 3, 4, 5, 6]


def test_the_track_runs_from_0_to_64_and_fields_not_listed_are_brown():
    kinds = new(Timbuktu).table.track.kinds
    listed = {kind: [f for f in range(65) if kinds[f] == kind] for kind in set(kinds) - {"brown"}}
    assert len(kinds) == 65
    assert listed == {
        "start": [0],
        "snake": [4, 19, 31, 46, 58],
        "sun": [8, 23, 38, 50, 61],
        "oasis": [12, 27, 42, 54],
        "road": [6, 17],
        "river": [37, 48],
        "mask": [64],
    }


@pytest.mark.parametrize("players", [2, 5, 6])
def test_each_player_gets_one_of_each_card_and_the_rest_are_the_pile(players):
    game = new(Timbuktu, players)
    cards = ("tent", "helmet", "machete", "jeep", "canoe")
    assert {(player.field, player.cards) for player in game.state.players} == {(0, cards)}
    assert Counter(game.state.pile) == Counter(cards * (6 - players))


def test_the_pile_is_shuffled():
    assert new(Timbuktu, seed="a").state.pile != new(Timbuktu, seed="b").state.pile


def test_the_dice_choose_who_starts_and_each_player_rolls_three_times_for_camels():
    tie, decider = (1, 2, 6, 5, 5, 6), (1, 1, 1, 2)
    game = new(Timbuktu, 3, dice=Loaded(*tie, *decider, 1, 2, 3, 4, 5, 6, *[1] * 6, *[6] * 6))
    assert game.to_move == 3
    assert [player.camels for player in game.table.players] == [21, 6, 36]


def test_play_goes_on_in_seat_order():
    game = race(0, 0, 0).edit(to_move=2)
    assert [game.play(*["draw"] * turns).to_move for turns in (1, 2, 3)] == [3, 1, 2]


def test_forward_pays_by_the_rating_card():
    costs = [1, 2, 4, 6, 9, 12, 16, 20, 25, 30]
    for fields, cost in enumerate(costs, 1):
        assert spot(race(0).play(f"forward {fields}")) == (fields, 30 - cost)


def test_back_earns_three_camels_a_field_from_a_bank_that_never_runs_out():
    for fields in range(1, 11):
        game = race(10, camels=5000).play(f"back {fields}")
        assert spot(game) == (10 - fields, 5000 + 3 * fields)


@pytest.mark.parametrize(
    ("field", "turn", "rule"),
    [
        (20, "forward 0", "1 to 10 fields"),
        (20, "forward 11", "1 to 10 fields"),
        (20, "back 0", "1 to 10 fields"),
        (20, "back 11", "1 to 10 fields"),
        (20, "forward 6", "costs 12 camels, and you have 11"),
        (62, "forward 3", "on the mask exactly, 2 fields on"),
        (2, "back 3", "past the start"),
        (20, "forward 1, forward 1", "one order, and your mail has 2"),
        (20, "roll ride, draw", "one order"),
    ],
)
def test_an_illegal_move_is_refused_with_the_rule_and_the_legal_orders(field, turn, rule):
    with pytest.raises(Illegal, match=rf'{rule}.* You can play: "forward 1" to .*"roll", "draw"'):
        race(field, camels=11).play(turn)


def test_a_roll_takes_ten_camels_pays_by_the_card_and_moves():
    game = race(0, camels=6).play("roll", dice=Loaded(3, 4))
    assert (spot(game), game.to_move) == ((7, 0), 2)
    assert game.events[0].facts == {"dice": [3, 4]}


@pytest.mark.parametrize("pips", [(5, 6), (6, 6)])
def test_eleven_or_twelve_cost_thirty(pips):
    assert spot(race(0, camels=20).play("roll", dice=Loaded(*pips))) == (sum(pips), 0)


def test_a_player_who_cannot_pay_for_a_roll_returns_the_ten_and_stays():
    game = race(0, camels=5).play("roll", dice=Loaded(3, 4))
    assert (spot(game), game.to_move) == ((0, 5), 2)


def test_a_roll_past_the_mask_returns_the_ten_and_stays():
    game = race(60).play("roll", dice=Loaded(3, 2))
    assert (spot(game), game.to_move) == ((60, 30), 2)


def test_draw_stays_and_takes_the_top_card():
    game = race(5, cards=(), pile=("canoe", "tent")).play("draw")
    assert (spot(game), game.hand().cards, game.state.pile) == ((5, 30), ("canoe",), ("tent",))
    assert game.revealed


def test_with_an_empty_pile_nothing_is_drawn():
    game = race(5, pile=()).play("draw")
    assert (game.hand().cards, game.to_move) == (CARDS, 2)


@pytest.mark.parametrize("field", [4, 8, 12, 6, 21, 0])
def test_adventure_fields_change_fields_and_the_start_are_safe_and_shared(field):
    assert race(field + 1, field, field).play("back 1").scores == [field] * 3


@pytest.mark.parametrize(("field", "card"), ADVENTURES)
@pytest.mark.parametrize("turn", ["forward 1", "back 1", "roll"])
def test_leaving_an_adventure_field_plays_its_card(field, card, turn):
    game = race(field).play(turn, dice=Loaded(1, 2))
    assert (game.hand().cards, game.state.pile[0]) == (without(card), card)


def test_landing_or_drawing_on_an_adventure_field_costs_no_card():
    assert race(3, pile=()).play("forward 1", "draw", "draw").hand().cards == CARDS


def test_the_card_is_paid_once_a_stay_so_a_failed_roll_costs_no_second():
    game = race(4, camels=1, cards=("machete", "machete")).play("roll", dice=Loaded(6, 6))
    assert game.hand().cards == ("machete",)
    assert game.edit(to_move=1).play("forward 1").hand().cards == ("machete",)


def test_a_player_who_has_paid_is_not_stranded():
    game = race(4, camels=1).play("roll", "forward 1", dice=Loaded(6, 6))
    assert forced(game) is None


def test_each_new_stay_is_paid_for():
    assert race(4).play("forward 4", "draw", "forward 1").hand().cards == ("tent", "jeep", "canoe")


def test_a_player_who_was_kicked_to_an_adventure_field_pays_too():
    assert race(9, 10).play("forward 1", "forward 1").hand(2).cards == without("helmet")


@pytest.mark.parametrize("turn", ["forward 1", "back 1", "roll"])
def test_without_the_card_a_player_cannot_leave_and_no_dice_are_rolled(turn):
    dice = Dice("")
    with pytest.raises(Illegal, match=r'without a machete\. You can play: "draw"\.'):
        race(4, cards=without("machete")).play(turn, dice=dice)
    assert dice.draws == 0


def test_the_server_draws_for_a_stranded_player_who_can_use_the_card_next_turn():
    game = race(4, cards=(), pile=("tent", "machete"))
    assert forced(game) == "draw"
    game = game.play("draw", "forward 1")
    assert forced(game) == "draw"
    game = game.play("draw")
    assert (game.to_move, game.hand().field) == (2, 4)
    assert forced(game.play("forward 1")) is None
    assert game.play("forward 1", "forward 1").hand().cards == ("tent",)


def test_a_stranded_player_waits_at_an_empty_pile_until_a_card_is_played():
    game = race(4, 18, cards=(), pile=()).edit_player(2, cards=("machete",))
    game = game.play("draw", "forward 1")
    assert forced(game) == "draw"
    game = game.play("draw", "forward 1")
    assert forced(game) == "draw"
    assert game.play("draw", "draw", "forward 1").hand().field == 5


def test_when_all_are_stranded_and_the_pile_is_empty_all_leave_free():
    game = race(4, 8, cards=(), pile=("jeep",)).play("draw")
    assert forced(game) == "draw"
    game = game.play("draw")
    assert "{1} may now leave without a machete. {2} may now leave without a helmet." in game.news()
    assert game.play("forward 1", "forward 1").scores == [5, 9]


def test_empty_pile_free_frees_whoever_finds_the_pile_empty_from_the_next_turn_on():
    game = race(4, cards=(), pile=(), empty_pile="free")
    assert forced(game) == "draw"
    game = game.play("draw", "forward 1")
    assert forced(game) is None
    assert game.play("draw", "forward 1", "forward 1").hand().field == 5


def test_an_empty_pile_does_not_free_a_player_who_has_the_card():
    game = race(4, pile=()).play("draw", "draw", "forward 1")
    assert game.hand().cards == without("machete")


@pytest.mark.parametrize(("field", "turn"), [(16, "forward 2"), (20, "back 2"), (16, "roll")])
def test_landing_on_brown_kicks_the_occupant_back_to_an_adventure_field_for_nothing(field, turn):
    game = race(field, 18).play(turn, dice=Loaded(1, 1))
    assert (game.hand().field, spot(game, 2)) == (18, (12, 30))
    assert "Kicked {2} back to 12" in game.news()


def test_with_no_adventure_field_behind_the_kick_goes_to_the_start():
    assert race(0, 3).play("forward 3").scores == [3, 0]


def test_passing_over_a_player_kicks_nobody():
    assert race(0, 2).play("forward 3").scores == [3, 2]


@pytest.mark.parametrize(("one", "other", "card"), ROUTES)
def test_the_routes_card_rides_to_the_other_end_either_way_for_no_camels(one, other, card):
    ahead = race(one - 1).play("forward 1 ride")
    assert (spot(ahead), ahead.hand().cards) == ((other, 29), without(card))
    assert spot(race(other + 1).play("back 1 ride")) == (one, 33)


def test_without_ride_the_player_stays_and_cannot_ride_later():
    game = race(0).play("forward 6")
    assert (game.hand().field, game.hand().cards, game.to_move) == (6, CARDS, 2)
    with pytest.raises(Illegal, match="only in the turn in which you land"):
        game.play("draw", "ride")


def test_a_failed_roll_on_a_change_field_is_no_landing():
    game = race(6, camels=0).play("roll ride", dice=Loaded(6, 6))
    assert (game.hand().field, game.to_move) == (6, 2)


def test_riding_needs_a_change_field_and_its_card():
    with pytest.raises(Illegal, match="Field 5 is not a change field"):
        race(0).play("forward 5 ride")
    with pytest.raises(Illegal, match="needs a jeep"):
        race(0, cards=without("jeep")).play("forward 6 ride")


def test_after_a_plain_roll_onto_a_change_field_the_player_is_asked():
    game = race(0).play("roll", dice=Loaded(3, 3))
    assert (game.to_move, game.table.asked) == (1, True)
    assert (game.play("ride").scores, game.play("stay").scores) == ([15, 0], [6, 0])
    assert game.play("ride").to_move == game.play("stay").to_move == 2
    with pytest.raises(Illegal, match='You can play: "ride", "stay"'):
        game.play("roll")


def test_a_player_who_is_asked_may_ride_backwards():
    assert race(13).play("roll", "ride", dice=Loaded(1, 1)).hand().field == 6


@pytest.mark.parametrize("turn", ["roll", "roll ride"])
def test_without_the_card_nobody_is_asked_or_refused(turn):
    game = race(0, cards=()).play(turn, dice=Loaded(3, 3))
    assert (game.hand().field, game.to_move) == (6, 2)


@pytest.mark.parametrize(
    ("start", "turn", "end"), [(0, "roll ride", 15), (0, "roll stay", 6), (9, "roll ride", 15)]
)
def test_roll_ride_and_roll_stay_answer_ahead_and_ride_only_forward(start, turn, end):
    game = race(start).play(turn, dice=Loaded(3, 3))
    assert (game.hand().field, game.to_move) == (end, 2)


def test_ride_may_stand_on_a_line_of_its_own():
    game = race(0)
    assert (
        game.rules.apply(game.state, ["forward 6", "ride"], Dice("")).state.players[0].field == 15
    )


@pytest.mark.parametrize("turn", ["forward 4", "roll"])
def test_the_first_to_land_on_the_mask_exactly_wins(turn):
    game = race(60, 63).play(turn, dice=Loaded(2, 2))
    assert (game.to_move, game.scores, forced(game)) == (None, [64, 63], None)
    with pytest.raises(Illegal, match="game is over"):
        game.play("forward 1")


def test_played_cards_go_on_top_of_the_pile_in_the_order_played():
    assert race(4, pile=("tent",)).play("forward 2 ride").state.pile == ("jeep", "machete", "tent")


def test_discards_bottom_puts_them_underneath():
    game = race(4, pile=("tent",), discards="bottom").play("forward 2 ride")
    assert game.state.pile == ("tent", "machete", "jeep")


def test_only_the_player_is_told_which_card_was_drawn():
    game = race(0, pile=("canoe",)).play("draw")
    assert [(event.only, event.facts) for event in game.events] == [((1,), {"drew": "canoe"})]
    assert not game.rules.open_hands()


def test_rivals_see_positions_camels_and_how_many_cards_and_nobody_sees_the_pile():
    game = race(5, 7, cards=("tent", "tent"), pile=("jeep", "canoe"))
    seen = game.table.players[1]
    assert (seen.field, seen.camels, seen.cards, game.table.pile_size) == (7, 30, 2, 2)
    other = game.edit(pile=("tent", "tent")).edit_player(2, cards=("jeep", "canoe"))
    assert (other.table, other.hand(1)) == (game.table, game.hand(1))


def test_with_open_hands_everyone_sees_the_cards():
    game = race(0, pile=("canoe",), hands="open").play("draw")
    assert (game.rules.open_hands(), game.news()) == (True, "Drew a canoe.")


def test_choices_show_where_each_affordable_move_lands_and_whom_it_would_kick():
    game = race(3, 5, camels=4, cards=("jeep",))
    assert dict(game.rules.choices(game.table, game.hand())) == {
        "forward 1": "to 4 (snake), pay 1, no machete to leave",
        "forward 2": "to 5, pay 2, kicks {2} to 4",
        "forward 3": "to 6 (road), pay 4",
        "forward 3 ride": "to 15, using up a jeep, pay 4",
        "back 1": "to 2, earn 3",
        "back 2": "to 1, earn 6",
        "back 3": "to 0 (start), earn 9",
        "roll": "take 10 camels, then pay for what two dice show",
        "roll ride": "roll, and ride forward only, using up a jeep or canoe",
        "roll stay": "roll, and do not ride",
        "draw": "take the top card",
    }


def test_a_plain_move_has_a_preview():
    assert "Kicked {2} back to 0" in race(0, 3).preview("forward 3").news()
    assert race(63).preview("forward 1").news() == "That turn would end the game."


@pytest.mark.parametrize("turn", ["roll", "roll ride", "draw"])
def test_a_roll_or_a_draw_has_no_preview(turn):
    with pytest.raises(Illegal, match="no preview"):
        race(0).preview(turn)


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("discards", ["top", "bottom"])
def test_bots_finish_a_game_and_no_card_is_lost(players, discards):
    for game in new(Timbuktu, players, discards=discards).turns("bot"):
        held = [card for player in game.state.players for card in player.cards]
        assert Counter(held) + Counter(game.state.pile) == dict.fromkeys(CARDS, 6)
        game.rules.check(game.state)
    assert max(game.scores) == 64
