"""A game in Portable Draughts Notation, for other checkers programs."""

from collections.abc import Sequence

from pbem.rules import Numbering, Result, Scoresheet, move_list

_ENGLISH_DRAUGHTS = "21"


def _score(result: Result | None) -> str:
    """Black moves first, and its points come first."""
    if result is None or result.kind == "none":
        return "*"
    if result.kind == "draw":
        return "1/2-1/2"
    return "1-0" if result.places[0] == 1 else "0-1"


def pdn(sheet: Scoresheet, moves: Sequence[str]) -> str:
    """Each jump is written with its whole path, so that no reader has to guess it."""
    tags = {
        "Event": sheet.name,
        "Site": "pbem",
        "Date": sheet.began[:10].replace("-", ".") or "????.??.??",
        "Round": "-",
        "Black": sheet.players[0],
        "White": sheet.players[1],
        "Result": _score(sheet.result),
        "GameType": _ENGLISH_DRAUGHTS,
    }
    plain = str.maketrans('"', "'", "\\")
    head = [f'[{tag} "{text.translate(plain)}"]' for tag, text in tags.items()]
    rows = move_list([*Numbering().numbered(moves), tags["Result"]])
    return "\n".join([*head, "", *rows, ""])
