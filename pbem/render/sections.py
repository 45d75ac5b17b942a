"""The parts of a mail that a web page shows too, such as hands, tables and the end scoring."""

import html
import re

from markupsafe import Markup
from msgspec.structs import replace

from pbem.match.view import View
from pbem.render.board import Board
from pbem.render.body import Body, Content
from pbem.render.templates import Templates
from pbem.rules.api import AnyRules

_STYLED = re.compile(r'(<\w+\b[^<>]*?) style="([^"<>]*)"')


class Sections:
    """Renders a game's parts for a web page, each as HTML or else as lines.

    A mail styles its HTML with attributes, which a page's security policy forbids. So they are
    moved into `rules`, for the page's style sheet.
    """

    def __init__(
        self, templates: Templates, rules: AnyRules, view: View, language: str, drawn: object = None
    ) -> None:
        """`drawn` is the table in the picture, if that is not the view's own."""
        self._numbers: dict[str, int] = {}
        board = Board(templates, rules, view, language)
        body = Body(templates, Content(view=view, board=board), language=language)
        pictured = view if drawn is None else replace(view, table=drawn, is_asked=False)
        seats = [n for n, _ in view.standings] or sorted(view.hands, key=lambda n: n != view.seat)
        self.headline = templates.headline(view, language)
        self.board = board.lines
        legend = Body(templates, Content(view=pictured), language=language)
        self.key = self._of(legend, "key", view.seat)
        self.table = self._of(body, "table", view.seat)
        hands = [(seat, self._of(body, "hand", seat)) for seat in seats]
        self.hands = hands if any(section for _, section in hands) else []
        self.result = self._of(body, "result") if view.standings else []
        self.scoring = self._of(body, "scoring") if view.over else []

    @property
    def rules(self) -> list[str]:
        return [f'[data-style="{n}"] {{ {style} }}' for style, n in self._numbers.items()]

    def _of(self, body: Body, part: str, seat: int | None = None) -> Markup | list[str]:
        section = body.section(part, seat)
        return section if isinstance(section, list) else Markup(_STYLED.sub(self._named, section))

    def _named(self, found: re.Match[str]) -> str:
        style = re.sub(r"[<{}@\r]", "", html.unescape(found[2]))
        return f'{found[1]} data-style="{self._numbers.setdefault(style, len(self._numbers))}"'
