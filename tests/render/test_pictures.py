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
from pbem.games.desert import layout as desert_layout
from pbem.games.desert import sprites as desert_sprites
from pbem.games.desert.grid import grid_of
from pbem.games.desert.maps import Map, hex_name, locate, neighbours
from pbem.games.desert.picture import draw as draw_desert
from pbem.games.desert.state import COLOURS, Enclosure
from pbem.games.desert.turn import Turn
from pbem.games.timbuktu import Timbuktu
from pbem.games.timbuktu import layout as timbuktu_layout
from pbem.games.timbuktu.picture import draw as draw_timbuktu
from pbem.games.timbuktu.state import Hand
from pbem.rules import Dice, drawing
from pbem.text.yaml_read import read_file
from tests.rules.games import new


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
    return desert_layout.layout_of(grid_of(table.setup.map)).centre[name]


def field_centre(field):
    return tuple(2 * unit for unit in timbuktu_layout.centre(field))


def colours_near(image, spot, across, down):
    """How many pixels of each colour lie within this reach of the spot."""
    x, y = spot
    area = image.crop((x - across, y - down, x + across, y + down)).convert("RGB")
    return {colour: count for count, colour in area.getcolors()}


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=6)
    return file.getvalue()


@pytest.mark.parametrize("cell", ["r2", "R2", "()", "~1", "~g", "~x", "$3"])
@pytest.mark.parametrize("name", ["a1", "d3", "f6"])
def test_a_piece_changes_its_hex_and_no_far_one(name, cell):
    before, after = desert(*sand()), desert(*sand(**{name: cell}))
    box = changed(draw_desert(before), draw_desert(after))
    assert_near(box, centre(before, name), desert_layout.ACROSS * 0.75)


def test_hexes_that_touch_in_the_rules_touch_in_the_picture():
    table = desert(*sand())
    names = grid_of(table.setup.map).bit
    for name in ("c3", "d3"):
        spot = centre(table, name)
        near = {n for n in names if 0 < dist(spot, centre(table, n)) < desert_layout.DOWN * 1.1}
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


def test_the_latest_move_is_marked_even_in_a_village():
    table = desert(*sand(c3="r1"), modules=("bazaars",), villages={"west": ("c3",)})
    moved = replace(table, players=(replace(table.players[0], last=("c3",)), *table.players[1:]))
    box = changed(draw_desert(table), draw_desert(moved))
    assert_near(box, centre(table, "c3"), desert_layout.ACROSS)


@pytest.mark.parametrize("other", ["c2", "c4", "b2", "b3", "d2", "d3"])
def test_the_river_runs_between_its_two_hexes(other):
    dry, wet = desert(*sand(c3="r1")), desert(*sand(c3="r1"), river=(("c3", other),))
    between = [(a + b) / 2 for a, b in zip(centre(dry, "c3"), centre(dry, other), strict=True)]
    assert_near(changed(draw_desert(dry), draw_desert(wet)), between, desert_layout.DOWN / 2)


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
        assert 40 < x < image.width - 40
        hexagon = image.crop((x - 20, y - 20, x + 20, y + 20)).convert("RGB")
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
        assert image.width == (1000 if game is Desert else 1440)
        assert len(png(image)) < 100_000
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
    assert_near(box, field_centre(field), 84)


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
    assert after.width == 1440
    assert field_centre(mask)[1] + 74 < changed(before, after)[3] + 20 < after.height


@pytest.mark.parametrize("kind", ["road", "river"])
def test_a_route_crosses_the_ground_between_its_ends(kind):
    bare = draw_timbuktu(timbuktu(0, **plain_track(30)))
    routed = draw_timbuktu(timbuktu(0, **plain_track(30, **{kind: ((2, 27),)})))
    for field in (9, 17):
        _, y = field_centre(field)
        assert changed(*(image.crop((0, y, 1440, y + 1)) for image in (bare, routed)))


def test_a_sketch_keeps_to_its_own_colours_and_their_blends():
    black, white, near_grey = (0, 0, 0), (255, 255, 255), (70, 60, 60)
    palette = drawing.Palette([(black, white), (near_grey, white)])
    sketch, image = drawing.Sketch(palette, 40, 40), palette.sheet(40, 40, white)
    sketch.disc(0, 0, 15, black)
    sketch.sprite(white).put(image, 20, 20)
    colours = {colour for _, colour in image.convert("RGB").getcolors()}
    assert colours == set(palette.ramp(black, white))


def test_the_places_of_hexes_and_fields_are_where_their_pieces_show():
    table, track = desert(*sand(e2="r1")), opening(Timbuktu).track
    hexes, fields = desert_layout.places(grid_of(table.setup.map)), timbuktu_layout.places(track)
    for before, after, (x, y, width, height) in (
        (draw_desert(desert(*sand())), draw_desert(table), hexes["e2"]),
        (draw_timbuktu(timbuktu(0)), draw_timbuktu(timbuktu(0, 26)), fields[26]),
    ):
        left, top, right, bottom = changed(before, after)
        assert x - width / 2 <= left / after.width < x < right / after.width <= x + width / 2
        assert y - height / 2 <= top / after.height < y < bottom / after.height <= y + height / 2


@pytest.mark.parametrize("cell", ["r2", "R2", "g2", "b2", "y2", "p2"])
def test_only_the_viewers_camel_fills_its_hex_with_colour(cell):
    table = desert(*sand(c3=cell), to_move=1)
    x, y = centre(table, "c3")
    dye = desert_sprites.DYES[cell[0].lower()].full
    corner = {seat: colours_near(draw_desert(table, seat), (x, y + 30), 3, 3) for seat in (2, 3)}
    assert list(corner[2]) == [dye] and dye not in corner[3]
    assert not changed(draw_desert(table, 3), draw_desert(table))


def test_no_piece_bears_a_letter_and_a_number(monkeypatch):
    marks, label = [], desert_sprites.label
    monkeypatch.setattr(desert_sprites, "label", lambda *a: marks.append(a[1]) or label(*a))
    for own in ("G", ""):
        desert_sprites.camel.__wrapped__("g1", own)
        desert_sprites.flag.__wrapped__("g", 1, own, False)
    assert marks == ["G", "G", "1", "1"]


@cache
def positions():
    return [game.table for game in new(Desert, 3, modules="all").turns("any_turn") if game.to_move]


def legal_hexes(table):
    names = table.position.grid.names
    return {colour: names(hexes) for colour, hexes in Turn(table).options().items()}


def test_a_caravan_is_said_to_grow_only_where_the_djinn_allows():
    for table in positions()[15::2]:
        for djinn in (None, "one", *COLOURS, *(f"no {colour}" for colour in COLOURS)):
            ruled = replace(table, djinn=djinn)
            listed = {c: hexes for c, hexes in ruled.growth(table.to_move).items() if hexes}
            assert listed == legal_hexes(ruled), djinn


@pytest.mark.parametrize(("turn", "djinn"), [(4, None), (30, None), (30, "no blue")])
def test_the_mover_alone_sees_each_legal_hex_with_a_name_to_read_on_a_phone(turn, djinn):
    table = replace(positions()[turn], djinn=djinn)
    legal = {name for hexes in legal_hexes(table).values() for name in hexes}
    cells = dict(zip(table.position.grid.bit, " ".join(table.board).split(), strict=True))
    open_hexes = [name for name, cell in cells.items() if cell == ".." or cell[0] == "~"]
    bright = {desert_sprites.WHITE, desert_sprites.SHALLOW}

    def shown_as_legal(image):
        return {
            name
            for name in open_hexes
            if sum(colours_near(image, centre(table, name), 26, 16).get(c, 0) for c in bright) > 500
            and not any(name in area.hexes for area in table.enclosures)
        }

    image = draw_desert(table, table.to_move)
    assert shown_as_legal(image) == legal
    assert not shown_as_legal(draw_desert(table, table.to_move % 3 + 1))
    for name in legal:
        word = desert_sprites.name(name, desert_sprites.WHITE, is_legal=True).mask
        _, top, _, bottom = word.getbbox()
        assert (bottom - top) * 360 / image.width >= 8.5  # The digits of a 12-pixel font.
        ink = colours_near(image, centre(table, name), 30, 30)[desert_sprites.INK]
        assert ink >= word.histogram()[255]


def test_the_names_of_hexes_tell_i_l_and_1_apart():
    def pieces(letter):
        mask = desert_sprites.name(letter, desert_sprites.WHITE, is_legal=True).mask
        rows = "".join("#" if mask.crop((0, y, 60, y + 1)).getbbox() else " " for y in range(46))
        return len(rows.split()), mask.width

    assert pieces("i")[0] == 2 and pieces("l")[0] == 1
    assert pieces("l")[1] > pieces("i")[1] + 2


def test_the_timbuktu_mover_sees_the_fields_in_reach():
    table, hand = timbuktu(2, 30), Hand(2, 4, ())
    mover, waiting = draw_timbuktu(table, 1, hand), draw_timbuktu(table, 1)
    tagged = set()
    for field in range(20):
        x, y = field_centre(field)
        if changed(*(image.crop((x - 9, y + 70, x + 9, y + 90)) for image in (mover, waiting))):
            tagged.add(field)
    assert tagged == {0, 1, 3, 4, 5}  # Four camels pay for three fields.
    rival = draw_timbuktu(table, 2, Hand(30, 9, ()))
    assert_near(changed(rival, draw_timbuktu(table)), field_centre(30), 96)
