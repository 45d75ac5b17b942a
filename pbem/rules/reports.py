"""The text of an umpire's report: its sections, its rolls and its result."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pbem.rules.api import Illegal
from pbem.rules.dice import Dice
from pbem.rules.result import Result
from pbem.text.messages import msg

Readers = Literal["all", "result", "nobody"] | tuple[int, ...]
HEADING = re.compile(r"\s*+={2,}+(.*\w.*?)(?<!=)={2,}+\s*")
ROLL = re.compile(r"(?i)\{ *(?:roll|würfel)\b([^{}\n]*+)\}")
THROW = re.compile(r"(?i)([0-9]{0,3})[dw]([0-9]{1,4})(?: ?([+-]) ?([0-9]{1,4}))?")
_MOST_DICE, _MOST_SIDES = 100, 1000
_DRAW = ("draw", "unentschieden")


class Section(NamedTuple):
    readers: Readers
    text: str

    def written(self) -> str:
        """The section as the log has it. Seats go by number, since names can change."""
        readers = self.readers if isinstance(self.readers, str) else seats_in_words(self.readers)
        return f"== {readers} ==\n{self.text}".rstrip("\n")

    def is_for(self, seats: Sequence[int]) -> bool:
        is_theirs = isinstance(self.readers, tuple) and any(n in seats for n in self.readers)
        return self.readers == "all" or is_theirs


def seats_in_words(seats: Sequence[int]) -> str:
    return ", ".join(f"seat {seat}" for seat in seats)


def _as_logged(heading: str) -> Readers:
    words: dict[str, Readers] = {"all": "all", "result": "result", "nobody": "nobody"}
    return words.get(heading) or tuple(map(int, re.findall("[0-9]{1,2}", heading)))


def sections(report: str, readers_of: Callable[[str], Readers] = _as_logged) -> list[Section]:
    """Split a report at its headings. Raises `Illegal` if any text stands above the first."""
    found: list[tuple[Readers, list[str]]] = []
    for line in report.split("\n"):
        if heading := len(line) < 2500 and HEADING.fullmatch(line):
            found.append((readers_of(heading[1].strip()), []))
        elif found:
            found[-1][1].append(line)
        elif line.strip():
            raise Illegal(
                msg(
                    'It is unclear who is to read "{text}". Begin with a heading, such as '
                    '"== all ==".',
                    text=line.strip()[:60],
                )
            )
    return [Section(readers, without_margins("\n".join(lines))) for readers, lines in found]


def without_margins(text: str) -> str:
    """The text without the blank lines above and below it."""
    return re.sub(r"\A\s*\n", "", text.rstrip())


class Throw(NamedTuple):
    """Dice to be rolled, such as 2d6+1."""

    dice: int
    sides: int
    bonus: int

    @classmethod
    def read(cls, text: str) -> "Throw":
        if found := THROW.fullmatch(text.strip()):
            throw = cls(
                int(found[1] or 1), int(found[2]), int(found[3] + found[4] if found[3] else 0)
            )
            if 0 < throw.dice <= _MOST_DICE and 1 < throw.sides <= _MOST_SIDES:
                return throw
        raise Illegal(
            msg(
                '"{text}" is no roll. Write it like "2d6" or "d20+3", with up to {n} dice of 2 to '
                "{sides} sides.",
                text=text.strip()[:30],
                n=_MOST_DICE,
                sides=_MOST_SIDES,
            )
        )

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    def roll(self, dice: Dice) -> list[int]:
        return [dice.roll(self.sides) for _ in range(self.dice)]

    def total(self, faces: Sequence[int]) -> int:
        return sum(faces) + self.bonus

    def shown(self, faces: Sequence[int]) -> str:
        return f"{self} = {self.total(faces)} ({' '.join(map(str, faces))})"


def result_of(text: str, players: int, readers_of: Callable[[str], Readers] = _as_logged) -> Result:
    """Read a result: a line for each place, or "draw". Whoever is not named comes last."""
    lines = [re.sub(r"^\s*[0-9]{1,2}[.)] ", "", line).strip() for line in text.split("\n")]
    is_draw = lines[0].lower().rstrip(".:") in _DRAW
    ranks = [readers_of(line) for line in lines[is_draw:] if line]
    named = [seat for rank in ranks if isinstance(rank, tuple) for seat in rank]
    is_whole = all(isinstance(rank, tuple) for rank in ranks) and (ranks or is_draw)
    if not is_whole or len(set(named)) < len(named) or (is_draw and ranks and not ranks[0][1:]):
        raise Illegal(
            msg(
                "A result has a line of names for each place, the winners first, and nobody twice. "
                'With "draw" above them, those in first place draw.'
            )
        )
    rank_of = {seat: index for index, rank in enumerate(ranks) for seat in rank}
    places = Result.by_score([-rank_of.get(n, len(ranks)) for n in range(1, players + 1)]).places
    return Result(places, "draw" if is_draw else "win")
