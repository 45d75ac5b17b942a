"""The parts of a position that all its readers share: the text board, its facts and pictures."""

from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup

from pbem.match.view import View
from pbem.render.catalogue import ENGLISH
from pbem.render.layout import WIDTH, wrap
from pbem.render.pictures import Picture
from pbem.render.templates import Templates
from pbem.render.wording import speaking
from pbem.rules.api import AnyRules, Rules

if TYPE_CHECKING:
    from PIL.Image import Image


class Board:
    """Holds what all viewers of a position share. Each part is made once, when it is needed."""

    def __init__(
        self, templates: Templates, rules: AnyRules, view: View, language: str = ENGLISH
    ) -> None:
        self._templates, self._rules, self.view, self.language = templates, rules, view, language
        self._side = self._side_of(view)
        self._pictures: dict[tuple[int | None, str], Picture] = {}
        self.html: dict[str, Markup] = {}  # The parts that `Body` has made for one reader.
        self._twins = {(language, self._side): self}

    def _side_of(self, view: View | None) -> int | None:
        return view.seat if view and self._rules.has_sides else None

    def for_reader(self, view: View | None, language: str) -> "Board":
        """Return this board from the reader's side and in their language."""
        key = language, self._side_of(view)
        if key not in self._twins:
            twin = self._twins[key] = Board(
                self._templates, self._rules, view or self.view, language
            )
            twin._pictures, twin._twins = self._pictures, self._twins
        return self._twins[key]

    @cached_property
    def lines(self) -> list[str]:
        """The board as text. A line is wrapped only if its translation has made it too wide."""
        lines = self._part("board")
        if self.language == ENGLISH or all(len(line) <= WIDTH for line in lines):
            return lines
        drawn = set(self.for_reader(self.view, ENGLISH).lines)
        return [part for line in lines for part in ([line] if line in drawn else wrap(line))]

    @cached_property
    def facts(self) -> list[str]:
        return self._part("table")

    @property
    def png(self) -> bytes | None:
        """The picture that spectators get."""
        return self.picture_for(None).quick

    def picture_for(self, view: View | None) -> Picture:
        """Return the picture for this viewer, using only their view. Spectators share one."""
        rules, table = self._rules, self.view.table
        is_personal = type(rules).picture_for is not Rules.picture_for
        # In a game that was cut short, the rules would still show someone their moves.
        seat = view.seat if view and is_personal and (rules.has_sides or not view.ended) else None
        hand = view.hands[seat] if view and seat else None

        def draw() -> "Image | None":
            with speaking(self.language):
                return (rules.picture_for(table, hand, seat) if seat else None) or rules.picture(
                    table
                )

        if (key := (seat, self.language)) not in self._pictures:
            self._pictures[key] = Picture(self.view.name, draw)
        return self._pictures[key]

    def _part(self, part: str) -> list[str]:
        view = self.view
        public = {"table": view.table, "names": view.names, "side": self._side}
        text = self._templates.render(f"{view.ruleset}/{part}.txt.j2", self.language, **public)
        return text.rstrip().splitlines()
