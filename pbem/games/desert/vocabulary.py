"""Desert's orders as people say them. Words in other languages are in `pbem/locale`."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from pbem.games.desert.state import COLOURS, Hand
from pbem.games.desert.table import Table
from pbem.rules import Meaning, Vocabulary

_MOST_PIECES = 6
_MOST_COLOURINGS = 12
Piece = tuple[str, str]  # A colour, or "" if none was named, and a hex.


def _meanings(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    if "plain" in terms:  # The writer wants no extra camel after all.
        end = terms.index("extra") if "extra" in terms else terms.index("plain")
        fewer = _meanings([term for term in terms[:end] if term != "plain"], table, hand)
        yield from (Meaning(each.turn, is_guess=True) for each in fewer)
        return
    named = [term for term in terms if term != "extra" and not term.isdigit()]
    hexes = [term for term in named if term not in COLOURS]
    if not 0 < len(hexes) <= _MOST_PIECES:
        return
    extra, is_clear = _extra_piece(terms, hexes)
    # A number is understood only as a count, as in "two reds on f7 and f8".
    is_clear &= all(0 < int(term) <= len(hexes) for term in terms if term.isdigit())
    is_clear &= sum(int(term) for term in terms if term.isdigit()) <= len(hexes)
    pieces, is_stated = _paired(named, hexes)
    if all(colour for colour, _ in pieces):
        yield Meaning(_turn(pieces, extra), not (is_stated and is_clear))
        if len(pieces) == 2:  # The second may be the one that connects the first.
            yield Meaning(_turn(pieces[::-1], extra), is_guess=True)
        if len(pieces) > 1 and extra is None:
            yield Meaning(_turn(pieces, len(pieces) - 1), is_guess=True)
    if len(named) < 2 * len(hexes) and table:
        said = _said_beside(named)
        for colouring in islice(_colourings(said, table), _MOST_COLOURINGS):
            if {colour for colour, _ in colouring} >= set(named) - set(hexes):
                yield Meaning(_turn(colouring, extra), is_guess=True)


def _turn(pieces: Sequence[Piece], extra: int | None) -> str:
    return ", ".join(f"{'extra ' * (i == extra)}{c} {name}" for i, (c, name) in enumerate(pieces))


def _extra_piece(terms: Sequence[str], hexes: list[str]) -> tuple[int | None, bool]:
    """Which piece the token pays for, and whether the words leave no doubt of that."""
    if "extra" not in terms:
        return None, True
    before = sum(term in hexes for term in terms[: terms.index("extra")])
    return min(before, len(hexes) - 1), before >= len(hexes) - 1


def _paired(named: list[str], hexes: list[str]) -> tuple[list[Piece], bool]:
    """Each hex with its colour, and whether the order of the words says so."""
    shape = "".join("c" if term in COLOURS else "h" for term in named)
    colours = [term for term in named if term in COLOURS]
    if re.fullmatch("(?:ch|hc)+", shape):
        return list(zip(colours, hexes, strict=True)), True
    if re.fullmatch("(?:ch+)+|(?:h+c)+", shape):
        runs = [len(run) for run in re.findall("h+", shape)]
        each = [colour for colour, run in zip(colours, runs, strict=True) for _ in range(run)]
        return list(zip(each, hexes, strict=True)), True
    if len(colours) == len(hexes):
        return list(zip(colours, hexes, strict=True)), False
    only = colours[0] if len(set(colours)) == 1 else ""
    return [(only, name) for name in hexes], False


def _said_beside(named: list[str]) -> list[Piece]:
    """Each hex with the colour that stands directly before it, if any."""
    pairs = zip(["", *named], named, strict=False)
    return [(c if c in COLOURS else "", name) for c, name in pairs if name not in COLOURS]


def _colourings(pieces: list[Piece], table: Table) -> Iterator[list[Piece]]:
    """The ways to fill in missing colours from the caravans that could reach each hex."""
    seat = table.to_move or 1
    growth = table.growth(seat)
    choices: list[Sequence[str]] = []
    for colour, name in pieces:
        if colour:
            choices.append([colour])
        elif table.placing_leaders:
            choices.append(table.leader_colours(seat))
        else:
            choices.append([c for c, names in growth.items() if name in names])
    reached = sorted({colour for colours in choices for colour in colours})
    for colours in product(*(each or reached for each in choices)):
        yield [(colour, name) for colour, (_, name) in zip(colours, pieces, strict=True)]


VOCABULARY = Vocabulary(
    words={
        "red": "red, reds, r, pink",
        "green": "green, greens, g",
        "blue": "blue, blues, b",
        "yellow": "yellow, yellows, y",
        "purple": "purple, purples, p, purp, violet, lilac",
        "extra": """extra, xtra, additional, marker, bonus, token, extra/bonus camel? token,
            extra camel is, extra/bonus camel/one/piece, extra-camel, extra-camel token, chip""",
    },
    guesses={
        "plain": """just/only the first two, drop/forget/skip the third/extra camel?,
            keep/save/hold/keeping/saving my/the token, hang on to my/the token""",
        "red": "read, rd, rod, wrote, rouge, rojo, rosso",
        "green": "grn, vert, verde",
        "blue": "blew, blu, bl, bleu, azul",
        "yellow": "yel, yell, ylw, jello, jaune",
        "purple": "pur, prpl, people, mauve",
    },
    fillers="""camel, camels, leader, leaders, rider, caravan, caravans, piece, pieces, hex, hexes,
        field, space, square, cell, spot, position, colour, color, place, places, placing, put,
        puts, putting, set, add, adding, drop, extend, extending, grow, continue, start, starting,
        lay, stick, pop, plonk, go, goes, going, move, moving, down, on, onto, at, to, in, into,
        another, other, both, first, second, third, last leader, one more, also, too, as, for, of,
        spend, use, using, each, camel/leader is, goes to, is going to be, a couple/pair of, grab,
        grabbing, water hole/holes, no/without extra camel?, cash/cashing in, regular, normal,
        chief, open, takes, take, water, the water at/on, after, sit, sits, stand, stands, park,
        plant, slap, chuck, throw, send, bring, station, deploy, locate, build, expand, stretch,
        lengthen, push, run, head, heads, heading, adds, sets, extends, grows, starts, begins,
        begin, continues, moves, gets, get, lands, settles, growing, expanding, dropping, popping,
        sticking, laying, setting, taking, spending, placed, placement, placements, goes/go down,
        will go/be/start/stand, shall go/be/stand, can go/stand/start, should go, is to go,
        to be placed, is placed, over, up, out, across, towards the water, new, next one, fresh,
        boss, guy, chap, fellow, man, head man, beast, beasts, dromedary, herd, line, chain, tile,
        tiles, spaces, squares, fields, cells, coordinate, coordinates, coloured, colored, the one,
        ones, a further, apiece, respectively, opening, starting point/position, pool, pond,
        the well/oasis/waterhole at/on, waterhole, bazaar, redeem, redeeming, cash, my last, him,
        it, the one in, one in, only""",
    idioms="""red wine/tape/flag/herring, out of the blue,
        green light/tea, feeling blue, token stays/remains""",
    has_cells=True,
    meanings=_meanings,
)
