"""Play the games of PDN files again, and report those that our rules treat differently."""

import re
import sys
import textwrap
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from pbem.errors import Refusal
from pbem.games.classics.stones import Plain
from pbem.match import play
from pbem.match.record import Seat, Timing
from pbem.match.view import exported

NOW = play.Occasion("2026-01-01T00:00Z")
TAG = re.compile(r'\[(\w+)\s+"(.*)"\]')
MOVE = re.compile(r"(?<![\d/])[1-9]\d?(?:[-x][1-9]\d?)+(?![\d/])")
LOSERS = {"1-0": 2, "2-0": 2, "0-1": 1, "0-2": 1}
DRAWS = ("1/2-1/2", "1-1")


class Record(NamedTuple):
    tags: dict[str, str]
    moves: list[str]

    @property
    def result(self):
        return self.tags.get("Result", "*")


def records(text):
    """The games of a PDN file, without their comments and variations."""
    for tags, body in re.findall(r"(?m)((?:^\[.*\]\s*)+)((?:^(?!\[).*\n?)*)", text):
        body, count = re.sub(r"\{[^}]*\}", " ", body), 1
        while count:
            body, count = re.subn(r"\([^()]*\)", " ", body)
        moves = [move for move in MOVE.findall(body) if move not in DRAWS]
        yield Record(dict(TAG.findall(tags)), moves)


def played(moves):
    """The game after these moves, or after as many as come before its end."""
    terms = play.Terms("checkers", {}, Plain(), Timing("3d", "1d", "wait"))
    match = play.start("record", terms, [Seat("Black", bot=True), Seat("White", bot=True)], "", "")
    for index, move in enumerate(moves):
        if match.over:
            break
        try:
            orders = match.read_orders(move)
            if index == len(moves) - 1:
                check_sheet(match, moves)
            match = play.play(match, match.to_move, orders, "player", NOW)
        except Refusal as error:
            raise Refusal(f"move {index // 2 + 1}, {move}: {error}") from None
    return match


def check_sheet(match, moves):
    """The whole game so far, wrapped as in a mail, must come to the same move as its last alone."""
    numbered = (move if n % 2 else f"{n // 2 + 1}. {move}" for n, move in enumerate(moves))
    sheet = textwrap.fill(" ".join(numbered), 72, break_on_hyphens=False)
    whole, alone = (
        play.settled(match, match.to_move, match.read_orders(text)) for text in (sheet, moves[-1])
    )
    if whole != alone:
        raise Refusal(f"The score sheet was read as {whole}.")


def finished(match, result):
    """The game with the resignation or the agreed draw that its record's result stands for."""
    if not match.over and result in LOSERS:
        return play.resign(match, LOSERS[result])
    return match.changed(ended="draw") if not match.over and result in DRAWS else match


def outcome(match):
    return match.result and (match.result.kind, match.result.places)


def reads_back(match):
    [ours] = records(exported(match, "pdn"))
    again = finished(played(ours.moves), ours.result)
    return (again.game.state, outcome(again)) == (match.game.state, outcome(match))


def judged(record):
    """Each finding about a game, with its particulars."""
    if "FEN" in record.tags:
        return {"start from a set position, and are left out": record.tags["FEN"]}
    try:
        match = finished(played(record.moves), record.result)
    except Refusal as error:
        return {"are refused": str(error)}
    found, why = {}, f"{match.result.reason if match.result else ''} Recorded: {record.result}."
    if match.turn < len(record.moves):
        found["end early"] = f"after {match.turn} of {len(record.moves)} moves. {why}"
    else:
        found["are played to their last move"] = ""
    if record.result in (*LOSERS, *DRAWS):
        winners = [3 - LOSERS[record.result]] if record.result in LOSERS else []
        found |= {"get another result": why} if match.winners != winners else {}
    if not reads_back(match):
        return found | {"do not read back from our PDN": exported(match, "pdn")}
    return found | {"read back from our PDN": ""}


def report(folder):
    counts = Counter({"are refused": 0, "end early": 0, "get another result": 0})
    games = 0
    for path in sorted(Path(folder).glob("*.pdn")):
        for number, record in enumerate(records(path.read_text("latin-1")), 1):
            games += 1
            for finding, detail in judged(record).items():
                counts[finding] += 1
                if detail:
                    print(f"{path.name} {number}, {record.tags.get('Event')}: {finding}: {detail}")
    if not games:
        sys.exit(f"There is no game in {folder}/*.pdn.")
    print(f"Of {games} games:", *(f"{n:5} {finding}" for finding, n in counts.items()), sep="\n")
