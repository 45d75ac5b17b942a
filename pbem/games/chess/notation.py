"""Moves as people write them: SAN, UCI, German letters, and whatever a phone has capitalised."""

import re
from typing import NamedTuple

from pbem.rules import Unreadable

CLAIM = "claim draw"
SHORT, LONG = "O-O", "O-O-O"
_PIECES = dict(zip("KQRBNPDTLS", "KQRBNPQRBN", strict=True))
_FIGURES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×", "KQRBNPKQRBNPx")
_NUMBER = r"(?:[0-9]{1,3} ?\.{1,3} ?|\.{2,3} ?)?"
_MARKS = r"(?: ?(?:[+#!]|e\.? ?p\.?))*"
_MOVE = re.compile(
    rf"(?ai){_NUMBER}(?P<who>[kqrbnpdtls]? ?[a-h]?[1-8]?) ?(?P<how>[-x:]?) ?(?P<to>[a-h][1-8])"
    rf"(?:[=/(]?(?P<crown>[qrbndtls])\)?)?{_MARKS}"
)
_CASTLING = re.compile(rf"(?ai){_NUMBER}[o0]-?[o0](?P<long>-?[o0])?{_MARKS}")
_TAPPED = re.compile(r"from ([a-h][1-8])(?:, to ([a-h][1-8](?:=[QRBN])?))?")
_ORDER = re.compile(r"(?P<who>.*?)(?P<how>x?)(?P<to>[a-h][1-8])(?:=(?P<crown>.))?")
# One word of a sentence that is a move, and more than a square.
WORD = (
    r"(?:(?:[KQRBNDTLSkqrbn][a-h]?[1-8]?[-x:]?|[a-hA-H](?:[1-8][-x:]?|[x:]))[a-h][1-8](?:=?[QRBND])?"
    r"|[a-hA-H][18]=?[QRBND]|[a-h][1-8](?=[+#])|[O0o]-[O0o](?:-[O0o])?)[+#]?"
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
    """At most one move, and a claim after it. Only a move's first letter keeps its case."""
    if tapped := _TAPPED.fullmatch(line):
        return [tapped[1] + tapped[2] if tapped[2] else line]
    move, claims, rest = re.sub(r"(?i)claim (?:a )?draw", CLAIM, line).partition(CLAIM)
    if rest:
        raise Unreadable
    if not claims:
        return [_move(move)]
    return [*parse(move.rstrip(", ")), CLAIM] if move else [CLAIM]


def _move(text: str) -> str:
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
    if first == "B" and len(who) == 1:
        return [by_piece, [], by_origin]
    if first == "B":
        return [by_piece, by_origin, []]
    if first == "b" and (captures or len(who) > 1):
        return [by_origin, by_piece, []]
    if first == "d" and by_origin:
        return [by_origin, [], by_piece]
    return [by_piece + by_origin, [], []]
