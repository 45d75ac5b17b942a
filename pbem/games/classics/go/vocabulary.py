"""The words in which players say Go's orders. Those of other languages are in pbem/locale."""

from collections.abc import Iterator, Sequence

from pbem.games.classics import notation
from pbem.games.classics.go.orders import AGREE, MARKS, NONE_DEAD, RESUME, is_point
from pbem.games.classics.go.table import GoTable
from pbem.rules import Meaning, Vocabulary

_STONES = notation.cell_vocabulary(
    notation.PASS,
    """point, star point, hoshi, atari, hane, connect, extend, cut, capture, invade, approach,
    group, groups""",
)


def _meanings(terms: Sequence[str], table: GoTable | None, hand: object) -> Iterator[Meaning]:
    marks = [term for term in terms if not is_point(term)]
    if marks[1:] and terms[0] == marks[0] and {*marks} <= {*MARKS, "nothing"}:  # One after another.
        chain = " ".join(NONE_DEAD if term == "nothing" else term for term in terms)
        if is_point(terms[-1]):
            yield Meaning(chain)
            return
    said = list(dict.fromkeys(terms))
    points, words = [t for t in said if is_point(t)], [t for t in said if not is_point(t)]
    is_added = "also" in words
    words = [word for word in words if word != "also"]
    marked = list(table.dead_groups) if table else []
    if points and words == ["dead"] and marked and (is_added or is_point(said[0])):
        # "b5 is dead" probably adds to the present marking, which "dead b5" replaces.
        yield Meaning(" ".join(["dead", *marked, *points]), is_guess=not is_added)
    elif points and len(words) == 1 and words[0] in MARKS:
        yield Meaning(" ".join([*words, *points]), is_guess=is_added and not marked)
    elif points and words == [AGREE]:  # As in "agree except b5".
        yield Meaning(" ".join(["alive", *points]), is_guess=True)
        return
    said = [term for term in said if term != "also"]
    if said == ["yes"]:
        yield Meaning(AGREE, is_guess=True)
    for word in (AGREE, RESUME, "nothing"):
        if word in said:
            yield Meaning(NONE_DEAD if word == "nothing" else word, is_guess=len(said) > 1)
    yield from _STONES.meanings(said, table, hand)


VOCABULARY = Vocabulary(
    meanings=_meanings,
    words={
        **_STONES.words,
        AGREE: "i? agree, agreed, i? accept the count/marking, i? agree with/to the count/marking",
        RESUME: "resume, resume play, resume the game",
        "dead": "dead, is/are dead, dead stones/groups are?",
        "alive": "alive, is/are alive, lives, is/are not dead, isn't dead",
        "nothing": "no dead stones/groups, nothing is? dead, none is/are? dead, dead none",
    },
    details={"also": "also, as well"},
    guesses={AGREE: "accept, accepted, looks right/good"},
    fillers=_STONES.fillers,
    idioms=f"{_STONES.idioms}, i? agree to/on? a? draw, draw agreed",
    has_cells=True,
)
