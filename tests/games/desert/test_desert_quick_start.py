"""The option `leaders=auto`."""

from itertools import combinations

import pytest

from pbem.games.desert import Desert
from pbem.rules import BadOptions
from tests.rules.games import ROOT, new, read, write
from tests.rules.plain import around, named, touching

EXAMPLE = ROOT / "games" / "examples" / "map.yaml"


def cells(game):
    return named(row.split() for row in game.state.board)


def leaders(game):
    return {name: cell for name, cell in cells(game).items() if cell[0].isupper()}


def custom(folder, *rows):
    return write(folder, f"rows: {list(rows)}")


def assert_legal(players, **options):
    game, bare = new(Desert, players, leaders="auto", **options), new(Desert, players, **options)
    placed, ground = leaders(game), cells(bare)
    lacking = {"R1", "G2", "B3", "Y4", "P5"} if players == 5 else set()
    everyone = {f"{colour}{seat}" for colour in "RGBYP" for seat in range(1, players + 1)}
    assert sorted(placed.values()) == sorted(everyone - lacking)
    assert cells(game) == ground | placed
    assert {ground[name] for name in placed} == {".."}
    assert not {ground.get(name) for name in around(placed)} & {"()", "$3"}
    assert not around(placed) & set(placed)
    game.rules.check(game.state)
    return game


@pytest.mark.parametrize("players", Desert.players)
@pytest.mark.parametrize("modules", ["none", "all"])
@pytest.mark.parametrize("board", ["mountains", "river"])
def test_every_leader_stands_where_a_player_could_have_put_it(board, modules, players):
    game = assert_legal(players, map=board, modules=modules)
    assert (game.to_move, game.table.quota) == (1, 1)
    assert all(all(game.table.growth(seat).values()) for seat in range(1, players + 1))
    for (here, one), (there, other) in combinations(leaders(game).items(), 2):
        assert one[0] != other[0] or not touching(here) & touching(there)


def test_a_custom_map_will_do():
    assert_legal(2, map=EXAMPLE, modules="all")


@pytest.mark.parametrize("seed", "abcdef")
def test_a_map_with_just_enough_room_works_with_every_seed(tmp_path, seed):
    assert_legal(2, seed=seed, map=custom(tmp_path, *["......."] * 4))


def test_a_cramped_map_is_refused_before_any_seed_is_drawn(tmp_path):
    options = {"map": str(custom(tmp_path, *["....."] * 4)), "leaders": "auto"}
    with pytest.raises(BadOptions, match=r"leaders: auto must set 10 leaders apart.*only 8 on"):
        Desert.configure(2, options, read)


@pytest.mark.parametrize("players", [2, 4])
def test_the_seats_are_about_equally_near_the_palms(players):
    for seed in "abcde":
        game = new(Desert, players, seed=seed, leaders="auto")
        palms = {name for name, cell in cells(game).items() if cell == "()"}
        near = dict.fromkeys("1234"[:players], 0)
        for name, leader in leaders(game).items():
            near[leader[1]] += len(around(touching(name)) & palms)
        assert max(near.values()) - min(near.values()) <= 2


def test_the_seed_decides():
    one, same, other = (new(Desert, seed=seed, leaders="auto") for seed in "aab")
    assert leaders(one) == leaders(same) != leaders(other)


def test_the_first_mail_asks_for_a_camel(club):
    club.new("desert", "dunes", "Ann Bob", "--option leaders=auto")
    text = " ".join(club.last("Ann").text.split())
    assert "The server has placed all leaders" in text
    assert "Place 1 camel." in text
    assert "Place a leader" not in text
