"""The board pictures of both games."""

import io
from functools import cache
from math import dist
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from pbem.games.desert import Desert
from pbem.games.desert import backdrop as desert_backdrop
from pbem.games.desert import sprites as desert_sprites
from pbem.games.desert.grid import grid_of
from pbem.games.desert.maps import Map, hex_name, locate, neighbours
from pbem.games.desert.picture import draw as draw_desert
from pbem.games.desert.state import COLOURS, Enclosure
from pbem.games.timbuktu import Timbuktu
from pbem.games.timbuktu import backdrop as timbuktu_backdrop
from pbem.games.timbuktu.picture import draw as draw_timbuktu
from pbem.rules import Dice, drawing
from pbem.text.yaml_read import read_file


def begin(game, players, **options):
    rules = game(game.configure(players, options, lambda path, kind: read_file(Path(path), kind)))
    return rules, rules.start(Dice("pictures")).state


@cache
def opening(game):
    rules, state = begin(game, game.players[-1])
    return rules.table(state)


def desert(*board, modules=(), river=(), villages=None, **changes):
    """A table whose map fits these rows of cells."""
    rows = tuple("".join("#" if cell == "##" else "." for cell in row.split()) for row in board)
    table = opening(Desert)
    setup = replace(table.setup, map=Map(rows, None, river, villages or {}), modules=modules)
    return replace(table, setup=setup, board=board, **changes)


def sand(**cells):
    return [" ".join(cells.get(hex_name(c, r), "..") for c in range(6)) for r in range(6)]


def timbuktu(*fields, to_move=1, **track):
    table = opening(Timbuktu)
    players = tuple(replace(p, field=f) for p, f in zip(table.players, fields, strict=False))
    return replace(table, players=players, to_move=to_move, track=replace(table.track, **track))


def plain_track(mask, **fields):
    return {"mask": mask, **dict.fromkeys(("snake", "sun", "oasis", "road", "river"), ()), **fields}


def changed(one, other):
    return ImageChops.difference(one.convert("RGB"), other.convert("RGB")).getbbox()


def assert_near(box, spot, reach):
    assert box, "nothing changed"
    left, top, right, bottom = box
    assert max(spot[0] - left, right - spot[0], spot[1] - top, bottom - spot[1]) <= reach


def centre(table, name):
    return desert_backdrop.backdrop(grid_of(table.setup.map), False, False).centre[name]


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=6)
    return file.getvalue()


@pytest.mark.parametrize("cell", ["r2", "R2", "()", "~1", "~g", "~x", "$3"])
@pytest.mark.parametrize("name", ["a1", "d3", "f6"])
def test_a_piece_changes_its_hex_and_no_far_one(name, cell):
    before, after = desert(*sand()), desert(*sand(**{name: cell}))
    box = changed(draw_desert(before), draw_desert(after))
    assert_near(box, centre(before, name), desert_sprites.ACROSS * 0.75)


def test_hexes_that_touch_in_the_rules_touch_in_the_picture():
    table = desert(*sand())
    names = grid_of(table.setup.map).bit
    for name in ("c3", "d3"):
        spot = centre(table, name)
        near = {n for n in names if 0 < dist(spot, centre(table, n)) < desert_sprites.DOWN * 1.1}
        assert near == {hex_name(*place) for place in neighbours(*locate(name))}


def test_every_piece_looks_different():
    camels = [f"{colour[0]}{seat}" for colour in COLOURS for seat in range(1, 6)]
    others = ["..", "##", "()", "~1", "~2", "~3", "~g", "~x", "$1", "$2", "$3"]
    cells = camels + [camel.upper() for camel in camels] + others
    assert len({draw_desert(desert(*sand(c3=cell))).tobytes() for cell in cells}) == len(cells)


@pytest.mark.parametrize("cell", ["..", "()", "$2"])
def test_an_enclosure_shows_its_owner_whatever_stands_in_it(cell):
    areas = [(), *((Enclosure(s, c, ("c3",)),) for s in (1, 2) for c in ("red", "green"))]
    tables = [desert(*sand(c3=cell), enclosures=enclosures) for enclosures in areas]
    assert len({draw_desert(table).tobytes() for table in tables}) == len(areas)


def test_the_latest_move_is_marked_even_inside_a_village_wall():
    table = desert(*sand(c3="r1"), modules=("bazaars",), villages={"west": ("c3",)})
    moved = replace(table, players=(replace(table.players[0], last=("c3",)), *table.players[1:]))
    box = changed(draw_desert(table), draw_desert(moved))
    assert_near(box, centre(table, "c3"), desert_sprites.ACROSS)


@pytest.mark.parametrize("other", ["c2", "c4", "b2", "b3", "d2", "d3"])
def test_the_river_runs_between_its_two_hexes(other):
    dry, wet = desert(*sand(c3="r1")), desert(*sand(c3="r1"), river=(("c3", other),))
    between = [(a + b) / 2 for a, b in zip(centre(dry, "c3"), centre(dry, other), strict=True)]
    assert_near(changed(draw_desert(dry), draw_desert(wet)), between, desert_sprites.DOWN / 2)


def test_villages_show_only_with_bazaars():
    table = desert(*sand(), villages={"west": ("a2", "a3")})
    assert not changed(draw_desert(table), draw_desert(desert(*sand())))


@pytest.mark.parametrize("cell", ["..", "r1"])
@pytest.mark.parametrize("names", [("west", "east"), ("well", "west"), ("Zoë", "東")])
def test_hexes_far_apart_show_which_village_they_belong_to(names, cell):
    def picture(*hexes):
        villages = dict(zip(names, hexes, strict=True))
        return draw_desert(desert(*sand(c3=cell), modules=("bazaars",), villages=villages))

    assert changed(picture(("a1", "c3"), ("f6",)), picture(("a1",), ("c3", "f6")))


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (2, 40), (26, 1), (26, 40)])
def test_every_hex_of_any_map_is_in_the_picture(columns, rows):
    table = desert(*[" ".join(["b3"] * columns)] * rows)
    image = draw_desert(table)
    assert image.width >= draw_desert(opening(Desert)).width
    for name in ("a1", hex_name(columns - 1, rows - 1)):
        x, y = centre(table, name)
        assert desert_sprites.ACROSS < x < image.width - desert_sprites.ACROSS
        hexagon = image.crop((x - 9, y - 9, x + 9, y + 9)).convert("RGB")
        assert desert_sprites.DYES["b"].full in {colour for _, colour in hexagon.getcolors()}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Desert, {"modules": "all", "map": "mountains"}),
        (Desert, {"modules": "all", "map": "river"}),
        (Timbuktu, {}),
    ],
)
def test_the_fullest_game_makes_small_palette_pictures(game, options):
    rules, state = begin(game, game.players[-1], **options)
    dice, states = Dice("pictures"), [state]
    while seat := rules.to_move(state):
        turn = rules.forced(state) or rules.bot(rules.table(state), rules.hand(state, seat), dice)
        state = rules.apply(state, game.parse(turn), dice).state
        states.append(state)
    for state in states[::-15]:
        image = rules.picture(rules.table(state))
        assert image.mode == "P"
        assert image.width <= 720
        assert len(png(image)) < 38_000
    assert not changed(image, Image.open(io.BytesIO(png(image))))


@pytest.mark.parametrize(
    ("draw", "one", "other"),
    [
        (draw_desert, desert(*sand(c3="r1")), desert(*sand(c3="r2", d4="R1", a1="~2"))),
        (draw_timbuktu, timbuktu(0, 4), timbuktu(4, 4, 6, 64)),
    ],
)
def test_drawing_does_not_spoil_the_caches(draw, one, other):
    first = draw(one).tobytes()
    draw(other)
    draw(one).paste(0, (0, 0, 400, 400))
    assert draw(one).tobytes() == first


def test_games_on_one_map_share_a_backdrop():
    draw_desert(opening(Desert))
    misses = desert_backdrop.backdrop.cache_info().misses
    rules, _ = begin(Desert, 5)
    draw_desert(rules.table(rules.start(Dice("other palms")).state))
    assert desert_backdrop.backdrop.cache_info().misses == misses


@pytest.mark.parametrize("field", [1, 4, 6, 9, 48, 64])
def test_a_token_changes_its_field_alone(field):
    box = changed(draw_timbuktu(timbuktu(0)), draw_timbuktu(timbuktu(0, field)))
    assert_near(box, timbuktu_backdrop.centre(field), 42)


@pytest.mark.parametrize("crowd", range(1, 7))
def test_no_token_of_a_crowd_is_hidden(crowd):
    """Each seat in turn is to move, which changes the shape of its token."""
    seats = [None, *range(1, crowd + 1)]
    pictures = {draw_timbuktu(timbuktu(*[12] * crowd, to_move=s)).tobytes() for s in seats}
    assert len(pictures) == len(seats)


@pytest.mark.parametrize("mask", [10, 16, 17, 99])
def test_a_track_of_any_length_ends_inside_the_picture(mask):
    track = plain_track(mask, road=((1, mask - 1),), river=((3, 2), (4, 8)))
    before, after = (draw_timbuktu(timbuktu(0, field, **track)) for field in (0, mask))
    assert after.width == 720
    assert timbuktu_backdrop.centre(mask)[1] + 37 < changed(before, after)[3] + 10 < after.height


@pytest.mark.parametrize("kind", ["road", "river"])
def test_a_route_crosses_the_ground_between_its_ends(kind):
    bare = draw_timbuktu(timbuktu(0, **plain_track(30)))
    routed = draw_timbuktu(timbuktu(0, **plain_track(30, **{kind: ((2, 27),)})))
    for field in (9, 17):
        _, y = timbuktu_backdrop.centre(field)
        assert changed(*(image.crop((0, y, 720, y + 1)) for image in (bare, routed)))


def test_a_sketch_keeps_to_its_own_colours_and_their_blends():
    black, white, near_grey = (0, 0, 0), (255, 255, 255), (70, 60, 60)
    palette = drawing.Palette([(black, white), (near_grey, white)])
    sketch, image = drawing.Sketch(palette, 40, 40), palette.sheet(40, 40, white)
    sketch.disc(0, 0, 15, black)
    sketch.sprite(white).put(image, 20, 20)
    colours = {colour for _, colour in image.convert("RGB").getcolors()}
    assert colours == set(palette.ramp(black, white))
