import pytest

from pbem.games.desert import Desert
from pbem.games.desert.maps import MapFile
from pbem.games.desert.setup import DATA
from tests.rules.games import new, read
from tests.rules.plain import around, named, region, touching

both_maps = pytest.mark.parametrize("name", ["mountains", "river"])
both_sizes = pytest.mark.parametrize("players", [2, 4])


def board(name, players=4):
    return read(DATA / f"{name}.yaml", MapFile).for_players(players)


def sites(board, symbols=".wOB"):
    return {name for name, symbol in named(board.rows).items() if symbol in symbols}


def central_range(board):
    rock, whole = sites(board, "#"), set(named(board.rows))
    return {name for name in rock if around(region(name, rock)) <= whole}


def test_mountains_is_the_default_map():
    assert new(Desert, 4).rules.setup.map == board("mountains")


@both_maps
def test_the_whole_map_has_its_size_and_sites(name):
    whole = board(name)
    assert (len(whole.rows[0]), len(whole.rows)) == (16, 17)
    assert [len(sites(whole, symbol)) for symbol in "OwB"] == [7, 43, 3]
    assert len(whole.villages) == 4
    assert 240 <= len(sites(whole)) <= 260


@both_maps
def test_the_small_section_has_six_oases_and_every_bazaar_and_village(name):
    small = board(name, 3)
    assert 180 <= len(sites(small)) <= 200
    assert len(sites(small, "O")) == 6
    assert len(sites(small, "B")) == 3
    assert small.villages == board(name).villages


@both_maps
def test_the_palms_of_the_small_section_move(name):
    games = [new(Desert, 2, seed=seed, map=name) for seed in "abcdef"]
    assert len({game.table.position.palms for game in games}) > 1


@both_maps
@both_sizes
def test_most_water_lies_inside_the_rim(name, players):
    played = board(name, players)
    inner, water = sites(played) | central_range(played), sites(played, "w")
    assert sum(bool(touching(hole) - inner) for hole in water) <= len(water) / 3


@both_maps
@both_sizes
def test_the_rim_is_irregular_and_the_villages_lie_on_it(name, players):
    played = board(name, players)
    inner = sites(played) | central_range(played)
    assert len(sites(played, "#") - inner) >= 8
    assert all(touching(h) - inner for hexes in played.villages.values() for h in hexes)


@both_sizes
def test_only_the_mountains_map_has_a_central_range(players):
    assert len(central_range(board("mountains", players))) >= 5
    assert central_range(board("river", players)) == set()


@both_sizes
def test_the_river_divides_the_board_in_two(players):
    played = board("river", players)
    land, walls = sites(played), {frozenset(pair) for pair in played.river}
    west, east = region("a5", land, walls), region("p5", land, walls)
    assert west | east == land
    assert not west & east
    assert all(len(pair & west) == 1 for pair in walls)


@both_maps
@both_sizes
def test_oasis_sites_have_six_playable_neighbours_and_share_none(name, players):
    played = board(name, players)
    oases = sites(played, "O")
    assert len(around(oases) & sites(played) - oases) == 6 * len(oases)


@both_maps
@both_sizes
def test_no_single_hex_cuts_off_another(name, players):
    land = sites(board(name, players))
    assert region(min(land), land) == land
    for gap in (name for name in land if touching(name) - land):
        rest = land - {gap}
        assert region(min(rest), rest) == rest, gap
