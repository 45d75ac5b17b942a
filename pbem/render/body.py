"""Rendering one mail as text and as HTML, from its reader's view of a game."""

import html
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape
from msgspec.structs import replace

from pbem.mail.read.incoming import MARKER_WORD
from pbem.match.view import News, View
from pbem.render.board import Board
from pbem.render.catalogue import ENGLISH, translate
from pbem.render.layout import WIDTH, wrap_guarded
from pbem.render.pages import Block, Page, page_html
from pbem.render.templates import Templates
from pbem.text.messages import Message, as_orders, joined, msg

_REPLY_ABOVE = msg("Type your reply above this line.")
MARKER = joined([MARKER_WORD, _REPLY_ABOVE])
_WIDEST_PICTURE = 640
_LONGEST_GIST = 120
_LONGEST_LEADING_NOTE = 600  # Characters. What to do comes before any note that is longer.
_TEXT_OF = {"scoring": "hand"}  # The text that an HTML part stands for, if its name differs.
_SENTENCE = re.compile(r".*?[.!?](?=\s|$)")
# What is typed: a hex's name, or a short phrase in quotes that starts in lower case.
_TYPED = re.compile(
    r'(?<=["„])[a-z][a-zäöü0-9 ,=-]{0,60}(?=["“])|(?<![\w@.-])[a-z][1-9][0-9]?\b(?!@)'
)
_FIXED_WIDTH = Markup('<code style="font:.94em Menlo,Consolas,monospace">{}</code>')


class Content(NamedTuple):
    """What a mail says."""

    notes: Sequence[str] = ()
    view: View | None = None
    board: Board | None = None
    news: Sequence[News] = ()
    deadline: str | None = None
    banks: str | None = None  # A line on the players' time banks.
    preview: bool = False
    show_hash: bool = False
    link: str | None = None  # The web page of the reader's seat.
    has_other_file: bool = False  # A finished game's own file is then not attached.
    answers: Sequence[str] = ()  # The words with which its question can be answered.
    is_answer: bool = False
    stamp: str | None = None  # Words that no earlier answer had, so that Gmail hides none of it.
    is_repeat: bool = False  # The reader has lately had these very notes.


class Body:
    """Renders one mail.

    `guard` gets each line of prose, and returns it in a form that reads as no command.
    """

    def __init__(
        self,
        templates: Templates,
        content: Content,
        guard: Callable[[str], str] = str,
        language: str = ENGLISH,
    ) -> None:
        self._templates, self._guard, self._language = templates, guard, language
        view = content.view
        say = self._say = partial(
            translate, language=language, ruleset=view.ruleset if view else None
        )
        board = content.board and content.board.for_reader(view, language)
        if view:
            view = replace(
                view, choices=[(say(as_orders(orders)), say(what)) for orders, what in view.choices]
            )
        self.content, self._view = content, view
        self.board = board
        self._shared = board.html if board else {}
        self._board = board.lines if board else []
        self._headline = guard(self._render_headline())
        self._notes = [
            note.split("\n") if isinstance(note, Block) else [*map(guard, say(note).splitlines())]
            for note in content.notes
        ]
        self._task = self._lines("task", view.seat) if view and view.is_asked else []
        self._held = self._hands(view) if view else []
        hands = self._held or ([(view.seat, [])] if view and view.seat and self._task else [])
        self.variables = {
            "game": view,
            "headline": self._headline,
            "notes": self._notes,
            "leading": self._leading(),
            "task": self._task,
            "reason": guard(say(view.result.reason)) if view and view.result else "",
            "result": self._lines("result") if view and view.standings else [],
            "news": [News(guard(say(head)), guard(say(more))) for head, more in content.news],
            "deadline": content.deadline and say(content.deadline),
            "banks": content.banks and say(content.banks),
            "board": self._board,
            "facts": [guard(line) for line in board.facts] if board else [],
            "held": self._held,
            "hands": [(seat, lines + self._task_in_hand(seat)) for seat, lines in hands],
            "show_hash": content.show_hash and bool(view and view.has_chance),
            "link": content.link,
            "has_file": not content.has_other_file,
        }

    def _render_headline(self) -> str:
        if self._view is None:
            return ""
        return self._templates.headline(self._view, self._language, self.content.preview).strip()

    def _leading(self) -> int:
        """Count the notes that are short enough to stand above the reader's task."""
        notes = self.content.notes
        long = (
            isinstance(note, Page | Block) or len(note) > _LONGEST_LEADING_NOTE for note in notes
        )
        return next((index for index, is_long in enumerate(long) if is_long), len(notes))

    def _hands(self, view: View) -> list[tuple[int, list[str]]]:
        """Render the hands that the viewer may see, their own first."""
        seats = sorted(view.hands, key=lambda seat: seat != view.seat)
        hands = [(seat, self._lines("hand", seat)) for seat in seats]
        return hands if any(lines for _, lines in hands) else []  # Chess has none.

    def _task_in_hand(self, seat: int) -> list[str]:
        """Return the task to append to a hand, for a GM's mail template that has no `task`.

        Nothing is appended if the GM has also written the hand's template.
        """
        view = self._view
        is_ours = view and not self._templates.is_overridden(f"{view.ruleset}/hand.txt.j2")
        return self._task if view and is_ours and seat == view.seat else []

    def _render_part(self, name: str, **more: object) -> str:
        """Render one of the ruleset's templates. It gets only what is public, and `more`."""
        if (view := self._view) is None:
            return ""
        public = {"table": view.table, "names": view.names, "over": view.over}
        return self._templates.render(f"{view.ruleset}/{name}.j2", self._language, **public, **more)

    def _private(self, seat: int | None) -> dict[str, object]:
        """Return the template variables for a part about this seat."""
        view = self._view
        hand, own = view and view.hands.get(seat or 0), view and seat == view.seat
        return {"game": view, "hand": hand, "seat": seat, "own": own}

    def _lines(self, part: str, seat: int | None = None) -> list[str]:
        text = self._render_part(f"{part}.txt", **self._private(seat))
        return [self._guard(line) for line in text.rstrip().splitlines()]

    def _html(self, part: str, **more: object) -> Markup:
        """Render a part as HTML. It is empty if there is none, or the GM changed only its text."""
        ruleset = self._view.ruleset if self._view else ""
        text, page = f"{ruleset}/{_TEXT_OF.get(part, part)}.txt.j2", f"{ruleset}/{part}.html.j2"
        if self._templates.is_overridden(text) and not self._templates.is_overridden(page):
            return Markup()
        page = self._render_part(f"{part}.html", guard=self._guard, board=self._board, **more)
        return Markup(page.strip())

    def _part_html(self, part: str, seat: int | None = None) -> Markup:
        return self._html(part, **self._private(seat))

    def _shared_html(self, part: str) -> Markup:
        """Render a part that shows only the table, once for all its readers."""
        if part not in self._shared:
            self._shared[part] = self._html(part)
        return self._shared[part]

    def section(self, part: str, seat: int | None = None) -> Markup | list[str]:
        """Render one of the ruleset's parts for a web page: as HTML, or else as lines."""
        return self._part_html(part, seat) or self._lines(part, seat)

    def _page(self, note: str) -> Markup | bool:
        if isinstance(note, Block):
            return note.html
        return isinstance(note, Page) and page_html(note, self._guard)

    def _gist(self) -> str:
        """Sum up the mail in a sentence for its first line, which an inbox shows as a preview."""
        content, view = self.content, self._view
        if view is None:
            return ""
        if (
            self._notes
            and self._notes[0]
            and (content.is_answer or not (view.is_asked or view.over))
        ):
            found = _SENTENCE.match(self._notes[0][0].strip())
            gist = found[0] if found else self._headline
        elif view.is_asked:
            gist = " ".join([self._say(msg("Your turn.")), *self._task[:1]])
        else:
            gist = self._headline
        return self._guard(gist) if len(gist) <= _LONGEST_GIST else self._headline

    def _marker(self, width: int) -> str:
        """Build the first line from the gist and the advice on replying, as far as they fit."""
        gist, advice = self._gist(), self._say(_REPLY_ABOVE)
        lines = (" ".join([MARKER_WORD, *words]) for words in ([gist, advice], [gist]) if gist)
        return next((line for line in lines if len(line) <= width), self._say(MARKER))

    def _template(self, name: str) -> str:
        return f"umpired/{name}" if self._view and self._view.is_umpired else name

    def text(self, for_mail: bool = True) -> str:
        content, marker = self.content, self._marker(WIDTH)
        rendered = self._templates.render(
            self._template("mail.txt.j2"),
            self._language,
            for_mail=for_mail,
            marker=marker,
            stamp=content.stamp if content.is_repeat else None,
            **self.variables,
        )
        drawn = {marker, f"<{content.link}>", *self._board}
        drawn.update(*(note.split("\n") for note in content.notes if isinstance(note, Block)))
        drawn.update(*(text.splitlines() for _, text in (self._view.texts if self._view else ())))
        lines: list[str] = []
        for line in rendered.strip("\n").splitlines():
            lines += [line] if line in drawn else wrap_guarded(line.rstrip(), self._guard)
        if for_mail and lines[:1] != [marker]:  # An override may have left it out.
            lines.insert(0, marker)
        return "\n".join(lines) + "\n"

    def html(
        self, picture: str | None, reply_to: str, subject: str, width: int = _WIDEST_PICTURE
    ) -> str:
        """Render the HTML part. `picture` is the source of an image `width` pixels wide."""

        def mailto(body: str) -> str:
            return f"mailto:{quote(reply_to, safe='@')}?subject={quote(subject)}&body={quote(body)}"

        content, marker = self.content, self._marker(WIDTH + _LONGEST_GIST)
        page = self._templates.render(
            self._template("mail.html.j2"),
            self._language,
            marker=marker,
            stamp=content.stamp,
            picture=picture or False,
            picture_width=min(width, _WIDEST_PICTURE),
            mailto=mailto,
            answers=content.answers,
            pages=[*map(self._page, content.notes)],
            part=self._part_html,
            shared=self._shared_html,
            typed=typed_html,
            orders=[self._say(orders_in(news.headline)) for news in content.news],
            **self.variables,
        )
        if MARKER_WORD not in page:
            page = f"<div>{html.escape(marker)}</div>\n{page}"
        return page + "\n"


def orders_in(headline: str) -> str:
    return as_orders(str(headline.args.get("orders", ""))) if isinstance(headline, Message) else ""


def typed_html(line: str, orders: str = "") -> Markup:
    """Set the orders in a line in a fixed-width font, in which l10 does not read as I10."""
    if orders and line.endswith(orders):
        return escape(line.removesuffix(orders)) + _FIXED_WIDTH.format(orders)
    parts, start = [], 0
    for found in _TYPED.finditer(line):
        parts += [escape(line[start : found.start()]), _FIXED_WIDTH.format(found[0])]
        start = found.end()
    return Markup().join([*parts, line[start:]])
