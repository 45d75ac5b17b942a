"""The parts of one mail, from one viewer's view."""

import html
import io
import logging
from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from pbem.game.view import News, View
from pbem.mail.read.incoming import MARKER_WORD
from pbem.render.catalogue import ENGLISH, translate
from pbem.render.layout import WIDTH, wrap
from pbem.render.pages import Page, page_html
from pbem.render.templates import Templates
from pbem.rules.api import AnyRules
from pbem.text.messages import joined, msg

MARKER = joined([MARKER_WORD, msg("Type your reply above this line.")])
log = logging.getLogger(__name__)


class Board:
    """What is the same for every viewer of a position. Each part is made once, when needed."""

    def __init__(
        self, templates: Templates, rules: AnyRules, view: View, language: str = ENGLISH
    ) -> None:
        self._templates, self._rules, self.view, self.language = templates, rules, view, language
        self._picture = cache(partial(_png, rules, view))
        self._twins: dict[str, Board] = {}

    def in_language(self, language: str) -> "Board":
        """The same board with its words in that language. The picture is shared."""
        if language == self.language:
            return self
        if language not in self._twins:
            self._twins[language] = Board(self._templates, self._rules, self.view, language)
            self._twins[language]._picture = self._picture
        return self._twins[language]

    @cached_property
    def lines(self) -> list[str]:
        """A line that only its translation makes too wide is wrapped. The drawing never is."""
        lines = self._part("board")
        if self.language == ENGLISH or all(len(line) <= WIDTH for line in lines):
            return lines
        drawn = set(self.in_language(ENGLISH).lines)
        return [part for line in lines for part in ([line] if line in drawn else wrap(line))]

    @cached_property
    def facts(self) -> list[str]:
        return self._part("table")

    @property
    def png(self) -> bytes | None:
        return self._picture()

    def _part(self, part: str) -> list[str]:
        view = self.view
        name = f"{view.ruleset}/{part}.txt.j2"
        text = self._templates.render(name, self.language, table=view.table, names=view.names)
        return text.rstrip().splitlines()


def _png(rules: AnyRules, view: View) -> bytes | None:
    try:
        if (image := rules.picture(view.table)) is None:
            return None
        image.save(file := io.BytesIO(), "PNG", compress_level=6)
    except Exception as error:  # A picture is never worth holding up a turn.
        log.warning("%s: the picture failed: %r", view.name, error)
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
        self,
        templates: Templates,
        content: Content,
        guard: Callable[[str], str] = str,
        language: str = ENGLISH,
    ) -> None:
        self._templates, self._guard, self._language = templates, guard, language
        say = partial(translate, language=language)
        view, board = content.view, content.board and content.board.in_language(language)
        if view:
            view = replace(view, choices=[(orders, say(what)) for orders, what in view.choices])
        self._board = board.lines if board else []
        self._marker, self._notes = say(MARKER), content.notes
        self._variables = {
            "marker": self._marker,
            "game": view,
            "headline": guard(self._headline(content)),
            "notes": [[guard(line) for line in say(note).splitlines()] for note in content.notes],
            "news": [News(guard(say(head)), guard(say(more))) for head, more in content.news],
            "deadline": content.deadline and say(content.deadline),
            "board": self._board,
            "facts": [guard(line) for line in board.facts] if board else [],
            "hands": self._hands(view) if view else [],
            "show_hash": content.show_hash,
        }

    def _headline(self, content: Content) -> str:
        if content.view is None:
            return ""
        return self._templates.render(
            "headline.txt.j2", self._language, game=content.view, preview=content.preview
        ).strip()

    def _hands(self, view: View) -> list[tuple[int, list[str]]]:
        """The viewer's own hand comes first."""
        hands = []
        for seat in sorted(view.hands, key=lambda seat: seat != view.seat):
            text = self._templates.render(
                f"{view.ruleset}/hand.txt.j2",
                self._language,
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
        rendered = self._templates.render(
            "mail.txt.j2", self._language, for_mail=for_mail, **self._variables
        )
        drawn = {self._marker, *self._board}
        lines: list[str] = []
        for line in rendered.strip("\n").splitlines():
            lines += [line] if line in drawn else map(self._guard, wrap(line.rstrip()))
        if for_mail and lines[:1] != [self._marker]:  # An override may have left it out.
            lines.insert(0, self._marker)
        return "\n".join(lines) + "\n"

    def html(self, picture: bool, reply_to: str, subject: str) -> str:
        def mailto(body: str) -> str:
            return f"mailto:{quote(reply_to, safe='@')}?subject={quote(subject)}&body={quote(body)}"

        pages = [isinstance(note, Page) and page_html(note, self._guard) for note in self._notes]
        page = self._templates.render(
            "mail.html.j2",
            self._language,
            picture=picture and "cid:board@pbem",
            mailto=mailto,
            pages=pages,
            **self._variables,
        )
        if MARKER_WORD not in page:
            page = f"<div>{html.escape(self._marker)}</div>\n{page}"
        return page + "\n"
