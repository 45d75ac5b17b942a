"""Numbered moves, and the score sheets in which players repeat them before their own."""

import re
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pbem.rules.api import Ambiguous, Illegal
from pbem.text.messages import msg

_ROW = 64  # Characters.
_NUMBER = re.compile(r"([0-9]{1,3})(\.{1,3})")
_ITEM = re.compile(r"(?<![0-9x-])[0-9]{1,3} ?\.(?: ?\.\.?)?|\.{2,3}|[^\s,;]+")


def sheet_items(line: str) -> list[str]:
    """The words of a line, with each move number apart as `12.` or `12...`."""
    items = [item.replace(" ", "") for item in _ITEM.findall(line) if item.strip(".")]
    if items[2:] and re.fullmatch("[0-9]{1,3}", items[-1]):
        items[-1] += "."  # The sheet was wrapped there, and a line's last dot does not reach us.
    return items


def is_move_number(item: str) -> bool:
    return _NUMBER.fullmatch(item) is not None


def move_list(moves: Sequence[str]) -> list[str]:
    """Numbered moves as rows that fit a mail. The second of a pair needs no number."""
    pairs = re.sub(r"\n[0-9]+\.\.\. ", " ", "\n".join(moves)).splitlines()
    text = " ".join(pair.replace(" ", "_") for pair in pairs)
    rows = textwrap.wrap(text, _ROW, break_on_hyphens=False)
    return [row.replace("_", " ") for row in rows]


class Numbering(NamedTuple):
    """How a game numbers its turns. `ahead` counts any before the game's start position."""

    in_pairs: bool = True
    ahead: int = 0

    def label(self, index: int) -> str:
        """The number of the turn with this index in the log, such as `12.` or `12...`."""
        number, is_second = divmod(index + self.ahead, 1 + self.in_pairs)
        return f"{number + 1}{'...' if is_second else '.'}"

    def numbered(self, turns: Sequence[str]) -> list[str]:
        return [f"{self.label(index)} {turn}" for index, turn in enumerate(turns)]

    def new_move(
        self,
        items: Sequence[str],
        past: Sequence[str],
        is_same: Callable[[int, str], bool] | None = None,
    ) -> str:
        """The last move among the items. Raises `Illegal` unless the others end the log `past`.

        A lone move with another turn's number raises `Ambiguous`, so that the player is asked.
        `is_same(index, move)` says whether a move is another spelling of that turn of the log.
        """
        moves = [item for item in items if not is_move_number(item)]

        def agreeing(start: int) -> int:
            """How many of the moves agree with the log, if the first has this index."""
            for count, (index, move) in enumerate(enumerate(moves, start)):
                is_logged = 0 <= index < len(past)
                if not (is_logged and (move == past[index] or (is_same and is_same(index, move)))):
                    return count
            return len(moves)

        right, stated = len(past) + 1 - len(moves), self._starts(items)
        if len(moves) == 1:
            # The second of a pair often has its number with one dot, but so has the rival's move.
            is_loose = stated == [right - 1] and self.label(right).endswith("...")
            if set(stated) <= {right} or (is_loose and not agreeing(right - 1)):
                return moves[0]
            raise Ambiguous(moves)
        if right >= 0 and agreeing(right) == len(moves) - 1 and set(stated) <= {right}:
            return moves[-1]
        # Without numbers, it may begin with the game, lack its new move, or go on past that.
        starts = [max(0, each) for each in (right, 0, right - 1, len(past) - 1)]
        start = max([*starts, *stated[:1]], key=agreeing)
        raise Illegal(self._difference(moves, past, start, agreeing(start)))

    def _starts(self, items: Sequence[str]) -> list[int]:
        """For each number that a move follows, the index which that gives the first move."""
        starts, count = [], 0
        for place, item in enumerate(items):
            if not (found := _NUMBER.fullmatch(item)):
                count += 1
            elif items[place + 1 :]:
                index = (int(found[1]) - 1) * (1 + self.in_pairs) - self.ahead
                starts.append(index + (self.in_pairs and len(found[2]) > 1) - count)
        return starts

    def _difference(self, moves: Sequence[str], past: Sequence[str], start: int, good: int) -> str:
        index, now = start + good, self.label(len(past))
        if good < len(moves) and 0 <= index < len(past):
            return msg(
                "Your moves differ from the game's. It went {logged}, and you have {typed}.",
                logged=f"{self.label(index)} {past[index]}",
                typed=moves[good],
            )
        if good == len(moves):
            return msg('Those moves have all been played. Add yours, as "{label}".', label=now)
        if good < len(moves) - 1:
            return msg('That is more than one new move. The game is at "{label}".', label=now)
        return msg('Your numbers differ from the game\'s. It is at "{label}".', label=now)
