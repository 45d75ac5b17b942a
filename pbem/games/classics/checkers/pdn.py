"""A game in Portable Draughts Notation, for other checkers programs."""

from collections.abc import Sequence

from pbem.rules import Result, Scoresheet

_ENGLISH_DRAUGHTS = "21"
_WIDTH = 79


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
    pairs = [f"{n // 2 + 1}. {' '.join(moves[n : n + 2])}" for n in range(0, len(moves), 2)]
    rows: list[str] = []
    for words in (*pairs, tags["Result"]):
        if rows and len(rows[-1]) + len(words) < _WIDTH:
            rows[-1] += f" {words}"
        else:
            rows.append(words)
    return "\n".join([*head, "", *rows, ""])
