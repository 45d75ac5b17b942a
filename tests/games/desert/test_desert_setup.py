from collections import Counter

import pytest

from pbem.games.desert import Desert
from pbem.games.desert.state import COLOURS
from pbem.rules import BadOptions, Illegal
from tests.rules.games import cell, new, write
from tests.rules.plain import named


def census(game):
    return Counter(" ".join(game.state.board).split())


def on_map(tmp_path, rows, players=2, **options):
    text = "rows:\n" + "".join(f'  - "{row}"\n' for row in rows)
    return new(Desert, players, map=write(tmp_path, text), **options)


@pytest.fixture
def field(tmp_path):
    """A palm on b2, water on e1, a mountain on g1 and a bazaar site on j2."""
    rows = ["....1.#.....", ".P.......B..", *["." * 12] * 8]
    return lambda players=2, **options: on_map(tmp_path, rows, players, **options)


def test_two_to_five_play():
    assert list(Desert.players) == [2, 3, 4, 5]


@pytest.mark.parametrize(("players", "camels"), [(2, 22), (3, 26), (4, 30), (5, 30)])
def test_the_supply_depends_on_the_number_of_players(players, camels):
    colours = ["red", "green", "blue", "yellow", "purple"]
    assert new(Desert, players).table.supply == dict.fromkeys(colours, camels)


def test_leaders_do_not_come_from_the_supply(field):
    assert field().play("red a5").table.supply["red"] == 22


@pytest.mark.parametrize(("players", "rows"), [(2, 13), (3, 13), (4, 17), (5, 17)])
def test_two_or_three_players_use_only_the_small_rows(players, rows):
    assert len(new(Desert, players, map="river").state.board) == rows


def test_five_palms_go_on_random_oasis_sites_and_water_on_the_other_sites():
    layouts = set()
    for seed in "abcd":
        game = new(Desert, 4, seed)
        symbols = named(game.rules.setup.map.rows)
        palms = frozenset(name for name in symbols if cell(game, name) == "()")
        water = {name for name in symbols if cell(game, name)[0] == "~"}
        assert [symbols[name] for name in palms] == ["O"] * 5
        assert water == {name for name in symbols if symbols[name] in "wO"} - palms
        layouts.add(palms)
    assert len(layouts) > 1


def test_there_are_fifteen_water_tokens_of_each_value_shuffled_face_up():
    game = new(Desert, 4)
    assert [census(game)[token] for token in ("~1", "~2", "~3")] == [15, 15, 15]
    assert game.table.board == game.state.board != new(Desert, 4, "other").state.board


def test_spare_tokens_leave_the_game(tmp_path):
    game = on_map(tmp_path, ["ww........", *["." * 10] * 3])
    assert sum(n for token, n in census(game).items() if token[0] == "~") == 2


def test_sites_beyond_the_forty_five_tokens_stay_sand(tmp_path):
    assert census(on_map(tmp_path, ["w" * 10] * 5 + ["." * 10] * 2))[".."] == 25


def test_fixed_water_and_palms_come_on_top_of_the_dealt_ones(tmp_path):
    game = on_map(tmp_path, ["123POOOOO#", *["." * 10] * 4])
    assert game.state.board[0] == "~1 ~2 ~3 () () () () () () ##"


def test_a_custom_map_needs_no_sites(tmp_path):
    *_, end = on_map(tmp_path, ["." * 8] * 8).turns("any_turn")
    assert sum(end.scores) >= 50


def test_the_whole_map_is_copied_into_the_set_up(tmp_path, field):
    game = field()
    (tmp_path / "file.yaml").unlink()
    assert game.stored().play("red a5").to_move == 2
    assert game.stored().rules.setup.map.rows[1] == ".P.......B.."


def test_a_map_without_room_for_the_leaders_is_refused(tmp_path):
    with pytest.raises(BadOptions, match="10 leaders, but only 9 hexes"):
        on_map(tmp_path, ["..."] * 3)


def test_each_player_has_one_leader_of_each_colour(field):
    game = field(4)
    assert [game.hand(seat).leaders for seat in (1, 2, 3, 4)] == [COLOURS] * 4
    game = field().play("red a5", "blue c5")
    assert game.hand(1).leaders == ("green", "blue", "yellow", "purple")
    with pytest.raises(Illegal, match="red leader is already on the board"):
        game.play("red e5")


def test_with_five_players_seat_n_lacks_the_nth_colour(field):
    game = field(5)
    for seat, colour in enumerate(["red", "green", "blue", "yellow", "purple"], 1):
        assert set(COLOURS) - set(game.hand(seat).leaders) == {colour}
    with pytest.raises(Illegal, match="your seat has no green leader"):
        game.play("purple a5", "green c5")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_leaders_go_down_in_seat_order_until_all_are_placed(players):
    seats = [1]
    for game in new(Desert, players).turns("any_turn"):
        if not game.table.placing_leaders:
            break
        seats.append(game.to_move)
    assert seats == list(range(1, players + 1)) * (4 if players == 5 else 5)
    assert game.to_move == 1


@pytest.mark.parametrize("turn", ["red a5, blue c5", "extra red a5"])
def test_a_turn_is_one_leader(field, turn):
    with pytest.raises(Illegal, match="one leader and nothing else"):
        field().play(turn)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("e1", "stand on a water hole"),
        ("b2", "stand on a palm"),
        ("c3", "touch a palm"),
        ("g1", "be off the board"),
        ("z40", "be off the board"),
        ("e5", "stand on {1}'s red caravan"),
        ("f4", "touch the leader at e5"),
        ("j2", "stand on a bazaar"),
        ("j3", "touch a bazaar"),
    ],
)
def test_a_leader_needs_a_free_dry_hex_away_from_palms_leaders_and_bazaars(field, name, fault):
    with pytest.raises(Illegal) as refusal:
        field(modules="bazaars").play("red e5", f"blue {name}")
    assert f"would {fault}" in str(refusal.value)
    offered = str(refusal.value).split("could go to: ")[1].rstrip(".").split(", ")
    assert cell(field(modules="bazaars").play("red e5", f"blue {offered[0]}"), offered[0]) == "B2"


def test_a_leader_may_not_touch_its_owners_other_leaders(field):
    with pytest.raises(Illegal, match="touch the leader at e5"):
        field().play("red e5", "blue a9", "green e6")


def test_a_leader_may_touch_water(field):
    assert cell(field().play("red e2"), "e2") == "R1"


def test_in_the_first_round_only_every_colour_must_differ(field):
    game = field(3).play("red a5", "blue c5")
    with pytest.raises(Illegal, match=r"must differ.*You can place: green, yellow, purple"):
        game.play("red e5")
    assert cell(game.play("green e5", "blue g5", "red i5"), "i5") == "R2"


def test_with_five_players_seat_1_opens_with_the_colour_that_seat_5_lacks(field):
    with pytest.raises(Illegal, match=r"seat 5 lacks\. You can place: purple"):
        field(5).play("green a5")
    assert field(5).play("purple a5").to_move == 2


def test_spacing_from_leaders_is_waived_only_when_no_hex_is_legal(tmp_path):
    game = on_map(tmp_path, ["..........1.P"]).play("red b1", "blue e1", "green h1")
    with pytest.raises(Illegal, match="touch the leader"):
        game.play("red a1")
    game = game.play("red j1")
    assert cell(game.play("blue a1"), "a1") == "B1"
    for name, fault in (("k1", "water hole"), ("l1", "touch a palm")):
        with pytest.raises(Illegal, match=fault):
            game.play(f"blue {name}")


@pytest.mark.parametrize(
    ("players", "options", "camels"),
    [
        (2, {}, [1, 2, 2, 2]),
        (3, {}, [1, 1, 2, 2]),
        (4, {}, [1, 1, 2, 2, 2]),
        (5, {}, [1, 1, 2, 2, 2, 2]),
        (3, {"short_opening": 1}, [1, 2, 2, 2]),
        (2, {"short_opening": 2}, [1, 1, 2, 2]),
    ],
)
def test_the_opening_turns_have_one_camel(players, options, camels):
    supplies = []
    for game in new(Desert, players, **options).turns("any_turn"):
        if not game.table.placing_leaders:
            supplies.append(sum(game.table.supply.values()))
        if len(supplies) > len(camels):
            break
    assert [supplies[n] - supplies[n + 1] for n in range(len(camels))] == camels


def test_with_bazaars_on_each_site_holds_fifteen_ten_five(field):
    assert field(modules="bazaars").table.stacks == {"j2": (15, 10, 5)}


def test_with_bazaars_off_their_sites_are_sand_and_villages_do_nothing(field):
    assert cell(field().play("red j2"), "j2") == "R1"
    assert new(Desert).table.villages == {}


def test_a_leader_may_stand_on_a_village_hex():
    assert cell(new(Desert, modules="bazaars").play("red a6"), "a6") == "R1"


def test_specials_replace_seven_tokens_of_each_value():
    found = census(new(Desert, 4, modules="specials"))
    assert [found[f"~{token}"] for token in "123gx"] == [8, 8, 8, 12, 9]
