"""The parts of one mail, from one viewer's view."""

import io
import logging
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from pbem.game.view import News, View
from pbem.mail.read.incoming import MARKER_WORD
from pbem.render.layout import wrap
from pbem.render.templates import Templates
from pbem.rules.api import AnyRules

MARKER = f"{MARKER_WORD} Type your reply above this line."
log = logging.getLogger(__name__)


class Board:
    """What is the same for every viewer of a position. It is drawn once for all of them."""

    def __init__(self, templates: Templates, rules: AnyRules, view: View) -> None:
        self._rules, self.view = rules, view
        self.lines, self.facts = (
            templates.render(f"{view.ruleset}/{part}.txt.j2", table=view.table, names=view.names)
            .rstrip()
            .splitlines()
            for part in ("board", "table")
        )

    @cached_property
    def png(self) -> bytes | None:
        try:
            if (image := self._rules.picture(self.view.table)) is None:
                return None
            image.save(file := io.BytesIO(), "PNG", compress_level=6)
        except Exception as error:  # A picture is never worth holding up a turn.
            log.warning("%s: the picture failed: %r", self.view.name, error)
            return None
        return file.getvalue()


class Content(NamedTuple):
    """What a mail says."""

    notes: Sequence[str] = ()
    view: View | None = None
    board: Board | None = None
    news: Sequence[News] = ()
    deadline: str | None = None
    preview: bool = False
    show_hash: bool = False


class Report:
    """`guard` gets each line of prose, and returns it in a form that reads as no command."""

    def __init__(
        self, templates: Templates, content: Content, guard: Callable[[str], str] = str
    ) -> None:
        self._templates, self._guard = templates, guard
        view, board = content.view, content.board
        self._board = board.lines if board else []
        self._variables = {
            "marker": MARKER,
            "game": view,
            "headline": guard(self._headline(content)),
            "notes": [[guard(line) for line in note.splitlines()] for note in content.notes],
            "news": [News(guard(head), guard(details)) for head, details in content.news],
            "deadline": content.deadline,
            "board": self._board,
            "facts": [guard(line) for line in board.facts] if board else [],
            "hands": self._hands(view) if view else [],
            "show_hash": content.show_hash,
        }

    def _headline(self, content: Content) -> str:
        if content.view is None:
            return ""
        return self._templates.render(
            "headline.txt.j2", game=content.view, preview=content.preview
        ).strip()

    def _hands(self, view: View) -> list[tuple[int, list[str]]]:
        """The viewer's own hand comes first."""
        hands = []
        for seat in sorted(view.hands, key=lambda seat: seat != view.seat):
            text = self._templates.render(
                f"{view.ruleset}/hand.txt.j2",
                table=view.table,
                names=view.names,
                hand=view.hands[seat],
                seat=seat,
                own=seat == view.seat,
                over=view.over,
            )
            hands.append((seat, [self._guard(line) for line in text.rstrip().splitlines()]))
        return hands

    def text(self, for_mail: bool = True) -> str:
        rendered = self._templates.render("mail.txt.j2", for_mail=for_mail, **self._variables)
        drawn = set(self._board)
        lines: list[str] = []
        for line in rendered.strip("\n").splitlines():
            lines += [line] if line in drawn else map(self._guard, wrap(line.rstrip()))
        if for_mail and lines[:1] != [MARKER]:  # An override may have left it out.
            lines.insert(0, MARKER)
        return "\n".join(lines) + "\n"

    def html(self, picture: bool, reply_to: str, subject: str) -> str:
        def mailto(body: str) -> str:
            return f"mailto:{quote(reply_to, safe='@')}?subject={quote(subject)}&body={quote(body)}"

        page = self._templates.render(
            "mail.html.j2", picture=picture and "cid:board@pbem", mailto=mailto, **self._variables
        )
        return (page if MARKER_WORD in page else f"<div>{MARKER}</div>\n{page}") + "\n"
