"""Rendering a digest as text and as HTML, from its reader's view of each game."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pbem.mail.read.incoming import MARKER_WORD
from pbem.match.view import News, View
from pbem.render.body import MARKER, orders_in, typed_html
from pbem.render.catalogue import translate
from pbem.render.layout import wrap_guarded
from pbem.render.templates import Templates


class Section(NamedTuple):
    """The news and notes that a digest has about one game, or about the club."""

    name: str | None
    notes: Sequence[tuple[str, str]]  # Each with its heading, which may be empty.
    view: View | None = None
    news: Sequence[News] = ()


class Digest:
    """Renders one digest.

    `guard` gets a ruleset and a line, and returns the line in a form that reads as no command.
    """

    def __init__(
        self,
        templates: Templates,
        sections: Sequence[Section],
        tasks: Sequence[str],
        guard: Callable[[str | None, str], str],
        language: str,
    ) -> None:
        self._templates, self._language = templates, language
        self._say = partial(translate, language=language)
        rulesets = dict.fromkeys([None, *(s.view.ruleset for s in sections if s.view)])

        def guarded(line: str) -> str:
            """Guard the line for every ruleset, since a reply may be read for any of the games."""
            forms = (guard(ruleset, line) for ruleset in rulesets)
            return next((form for form in forms if form != line), line)

        self._guard, self._marker = guarded, self._say(MARKER)
        self._variables = {
            "marker": self._marker,
            "tasks": [self._line(task) for task in tasks],
            "sections": [self._section(section) for section in sections],
            "example": next((s.name for s in sections if s.view and not s.view.over), None),
        }

    def _line(self, text: str) -> str:
        return self._guard(self._say(text))

    def _section(self, section: Section) -> dict[str, object]:
        view = section.view
        headline = view and self._templates.headline(view, self._language)
        return {
            "name": section.name,
            "game": view,
            "headline": self._guard((headline or "").strip()),
            "reason": self._line(view.result.reason) if view and view.result else "",
            "news": [
                (self._line(headline), self._line(details), orders_in(headline))
                for headline, details in section.news
            ],
            "notes": [
                (self._line(heading), [self._guard(line) for line in self._say(text).splitlines()])
                for heading, text in section.notes
            ],
        }

    def text(self) -> str:
        page = self._templates.render("digest.txt.j2", self._language, **self._variables)
        lines = [self._marker, ""]
        for line in page.strip("\n").splitlines():
            lines += wrap_guarded(line.rstrip(), self._guard)
        return "\n".join(lines) + "\n"

    def html(self) -> str:
        page = self._templates.render(
            "digest.html.j2", self._language, typed=typed_html, **self._variables
        )
        if MARKER_WORD not in page:  # An override may have left it out.
            page = f"<div>{html.escape(self._marker)}</div>\n{page}"
        return page + "\n"
