"""Moves as people write them: SAN, UCI, ICCF numbers, German letters, and score sheets."""

import re
from contextlib import suppress
from typing import NamedTuple

from pbem.rules import Unreadable, is_move_number, sheet_items

CLAIM = "claim draw"
SHORT, LONG = "O-O", "O-O-O"
_PIECES = dict(zip("KQRBNPDTLS", "KQRBNPQRBN", strict=True))
_FIGURES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×", "KQRBNPKQRBNPx")
_NUMBER = r"(?:[0-9]{1,3} ?\.{1,3} ?|\.{2,3} ?)?"
_MARKS = r"(?: ?(?:!\?|\?!|[+#!]|e\.? ?p\.?))*+"  # A lone "?" may ask something.
_MOVE = re.compile(
    rf"(?ai){_NUMBER}(?P<who>[kqrbnpdtls]? ?[a-h]?[1-8]?) ?(?P<how>[-x:]?) ?(?P<to>[a-h][1-8])"
    rf"(?:[=/(]?(?P<crown>[qrbndtls])\)?)?{_MARKS}"
)
_CASTLING = re.compile(rf"(?ai){_NUMBER}[o0]-?[o0](?P<long>-?[o0])?{_MARKS}")
_ICCF = re.compile(rf"{_NUMBER}(?P<from>[1-8]{{2}}) ?-?(?P<to>[1-8]{{2}})(?P<crown>[1-4]?){_MARKS}")
_PAIR = re.compile(rf"(?ai){_NUMBER}([kqrbndtls]?[a-h][1-8]) ([a-h][1-8]\S*)")
_ORDER = re.compile(r"(?P<who>.*?)(?P<how>x?)(?P<to>[a-h][1-8])(?:=(?P<crown>.))?")
# One word of a sentence that is a move, and more than a square.
WORD = (
    r"(?:[0-9]{1,3}\.{1,3} ?(?=[KQRBNDTLSO]|[a-h][1-8x]))?"
    r"(?:(?:[KQRBNDTLSkqrbn][a-h]?[1-8]?[-x:]?|[a-hA-H](?:[1-8][-x:]?|[x:]))[a-h][1-8](?:=?[QRBND])?"
    r"|[a-hA-H][18]=?[QRBND]|[a-h][1-8](?=[+#]|!\?|\?!)|(?<=\.)[a-h][1-8]|(?<=[0-9]\. )[a-h][1-8]"
    r"|[O0o]-[O0o](?:-[O0o])?|[1-8]{4})[+#]?(?:!\?|\?!)?"
)


class Pattern(NamedTuple):
    """What an order says of a move. An empty field fits anything."""

    piece: str
    file: str
    rank: str
    to: str
    captures: bool
    crown: str


def parse(line: str) -> list[str]:
    """A move or a score sheet, and a claim after it. Only a move's first letter keeps its case."""
    move, claims, rest = re.sub(r"(?i)claim (?:a )?draw", CLAIM, line).partition(CLAIM)
    if rest:
        raise Unreadable
    if not claims:
        return _moves(move)
    return [*parse(move.rstrip(", ")), CLAIM] if move else [CLAIM]


def without_number(order: str) -> str:
    return order.rpartition(".")[2]


def _moves(line: str) -> list[str]:
    """Each order keeps its number, as in `2.Nf3`. Only the position says if `e4 e5` is one move."""
    items = sheet_items(re.sub(r" e\.? ?p\b\.?| \*$", "", line))
    number = "".join(filter(is_move_number, items[:1]))
    if pair := _PAIR.fullmatch(line):
        return [f"{number}{_move(pair[1])} {_move(pair[2])}"]
    with suppress(Unreadable):
        return [number + _move(line)]
    orders, number = [], ""
    for place, item in enumerate(items, 1):
        if not is_move_number(item):
            orders.append(number + _move(item.rstrip("?") if items[place:] else item))
        number = item if is_move_number(item) else ""
    if not orders:
        raise Unreadable
    return orders


def _move(text: str) -> str:
    if numbers := _ICCF.fullmatch(text):
        squares = [numbers["from"], numbers["to"]]
        move = "".join("abcdefgh"[int(square[0]) - 1] + square[1] for square in squares)
        return move + ("", "=Q", "=R", "=B", "=N")[int(numbers["crown"] or 0)]
    if (castling := _CASTLING.fullmatch(text)) and not text.isdigit():
        return LONG if castling["long"] else SHORT
    if not (found := _MOVE.fullmatch(text.translate(_FIGURES))) or found["who"].isdigit():
        raise Unreadable
    who = found["who"].replace(" ", "")
    how = "x" if found["how"].lower() in ("x", ":") else ""
    crown = f"={_PIECES[found['crown'].upper()]}" if found["crown"] else ""
    return f"{who[:1]}{who[1:].lower()}{how}{found['to'].lower()}{crown}"


def patterns(order: str) -> list[list[Pattern]]:
    """What the order may mean, in three ranks: as written, loosely, and only as a guess.

    B and D each name both a piece and a file. Strict SAN settles that where it can.
    """
    found = _ORDER.fullmatch(order)
    assert found, "`parse` made it"
    who, captures = found["who"], bool(found["how"])

    def pattern(piece: str, origin: str) -> list[Pattern]:
        if not (place := re.fullmatch("([a-h]?)([1-8]?)", origin.lower())):
            return []
        return [Pattern(piece, place[1], place[2], found["to"], captures, found["crown"] or "")]

    if not who:
        return [pattern("", "") if captures else pattern("P", found["to"][0]), [], pattern("P", "")]
    first = who[0]
    by_piece = pattern(_PIECES[first.upper()], who[1:]) if first.upper() in _PIECES else []
    by_origin = pattern("" if who[-1].isdigit() else "P", who)
    if by_piece and who.lower() == found["to"][0]:  # No pawn's step is written "dd6".
        return [by_piece, [], []]
    if first == "B" and len(who) == 1:
        return [by_piece, [], by_origin]
    if first == "B":
        return [by_piece, by_origin, []]
    if first == "b" and (captures or len(who) > 1):
        return [by_origin, by_piece, []]
    if first == "d" and by_origin:
        return [by_origin, [], by_piece]
    return [by_piece + by_origin, [], []]
