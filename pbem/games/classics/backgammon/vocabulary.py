"""Backgammon orders in sentences."""

import re
from collections.abc import Iterator, Sequence

from pbem.games.classics.backgammon.board import plays
from pbem.games.classics.backgammon.notation import (
    AUTOROLL_OFF,
    AUTOROLL_ON,
    DOUBLE,
    DROP,
    PASS,
    ROLL,
    TAKE,
    WORD,
    written,
)
from pbem.games.classics.backgammon.table import Table
from pbem.games.classics.notation import FILLERS
from pbem.rules import Meaning, Vocabulary

_CUBE_WORDS = (ROLL, DOUBLE, TAKE, DROP, PASS)
_SWITCHES = {"autoroll": AUTOROLL_ON, "handroll": AUTOROLL_OFF}  # A term is one word.


def _meanings(terms: Sequence[str], table: Table | None, hand: object) -> Iterator[Meaning]:
    """A turn with the switch for `autoroll` that was named beside it."""
    switches = [_SWITCHES[term] for term in terms if term in _SWITCHES]
    if not (rest := [term for term in terms if term not in _SWITCHES]):
        yield Meaning(", ".join(switches))
    for meaning in _turns(rest, table) if rest else ():
        yield meaning._replace(turn=", ".join([meaning.turn, *switches]))


def _turns(terms: Sequence[str], table: Table | None) -> Iterator[Meaning]:
    """Beside a play, a word such as "take" is about the checkers, and "double" is in doubt."""
    said = list(dict.fromkeys(term for term in terms if term in _CUBE_WORDS))
    rest = [term for term in terms if term not in said]
    if table and not table.dice and rest == [str(2 * table.state.cube)]:
        rest = []  # As in "double to 4".
    if not rest or (table and not table.dice):
        yield from (Meaning(word, is_guess=bool(rest or said[1:])) for word in said)
    for meaning in _plays_in(rest, table) if rest else ():
        yield Meaning(meaning.turn, meaning.is_guess or DOUBLE in said)


def _plays_in(terms: Sequence[str], table: Table | None) -> Iterator[Meaning]:
    """Points come in pairs. The roll may stand before them."""
    words: list[str] = []
    for term in (term.lower() for term in terms if term != "make"):
        if term == "twice" and words:
            words[-1] += "(2)"
        elif words and not re.search("[/-]", words[-1]) and not re.search("[/-]", term):
            words[-1] += f"/{term}"
        else:
            words.append(term)
    is_roll = (
        table and words and sorted(re.findall("[0-9]+", words[0])) == sorted(map(str, table.dice))
    )
    yield Meaning(" ".join(words))
    if moves := [term for term in terms if "/" in term]:  # The other numbers may name dice.
        yield Meaning(" ".join(moves), is_guess=True)
    if is_roll and words[1:]:
        yield Meaning(" ".join(words[1:]), is_guess=True)
    if table and table.dice:
        yield from (Meaning(play, is_guess=True) for play in _described(terms, table))


def _described(terms: Sequence[str], table: Table) -> Iterator[str]:
    """The plays that touch just the points that are named, or that make the one point named."""
    said = {int(number) for term in terms for number in re.findall("[0-9]+", term)}
    points = said - {*table.dice, 1, 2}  # Those may be the dice, or count the checkers.
    for play in plays(table.seen_by(table.state.turn), table.dice) if points else ():
        touched = {point for hop in play for point in hop}
        ends = {end for _, end in play}
        is_made = "make" in terms and ends == points and len(play) > 1
        if is_made or (points <= touched <= said and len(said) > 1):
            yield written(play)


VOCABULARY = Vocabulary(
    words={
        ROLL: "roll, roll the/my? dice, no double/redouble/cube",
        DOUBLE: "double, redouble, turn the cube",
        TAKE: "take, takes, accept, take/accept the/your cube/double",
        DROP: "drop, drops, reject, drop/decline/pass the/your cube/double",
        PASS: "pass",
        **_SWITCHES,
    },
    details={"bar": "bar", "off": "off", "twice": "twice"},
    guesses={
        DOUBLE: "doubles",
        "make": "make/making/build/building my/the/a?",
        "13": "midpoint, mid point",
    },
    meanings=_meanings,
    fillers=f"""{re.sub(r"(take|drop)s?,", "", FILLERS)}, from, checker, checkers, man, point, run,
        enter, bear, bearing, hit, hitting, with, one/another from, the other from""",
    idioms="""take care, take/takes a/my/your/some? time/while/look, drop me/you/us a line/note,
        double check, on a roll""",
    notation=WORD,
)
