"""Rendering a digest as text and as HTML, from its reader's view of each game."""

import html
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, cast

from msgspec.structs import replace

from pbem.mail.read.incoming import MARKER_WORD
from pbem.match.view import News, View
from pbem.render.body import MARKER, Body, Content, orders_in, typed_html
from pbem.render.catalogue import translate
from pbem.render.layout import wrap_guarded
from pbem.render.pages import Block
from pbem.render.templates import Templates


class Section(NamedTuple):
    """The news and notes that a digest has about one game, or about the club."""

    name: str | None
    notes: Sequence[tuple[str, str, str]]  # Each as its heading, text and block, or empty.
    view: View | None = None
    news: Sequence[News] = ()
    position: Content | None = None  # If it is to show the reader's turn.


class Digest:
    """Renders one digest.

    `guard` gets a ruleset and a line, and returns the line in a form that reads as no command. An
    answer has a `lead`, the notes that stand above its games.
    """

    def __init__(
        self,
        templates: Templates,
        sections: Sequence[Section],
        tasks: Sequence[str],
        guard: Callable[[str | None, str], str],
        language: str,
        lead: Sequence[str] | None = None,
    ) -> None:
        self._templates, self._language = templates, language
        self._say = partial(translate, language=language)
        rulesets = dict.fromkeys([None, *(s.view.ruleset for s in sections if s.view)])

        def guarded(line: str) -> str:
            """Guard the line for every ruleset, since a reply may be read for any of the games."""
            forms = (guard(ruleset, line) for ruleset in rulesets)
            return next((form for form in forms if form != line), line)

        self._guard, self._marker = guarded, self._say(MARKER)
        self._drawn: set[str] = set()  # The lines that are never wrapped.
        self._variables: dict[str, object] = {
            "lead": [[*map(self._guard, self._say(note).splitlines())] for note in lead or ()],
            "is_answer": lead is not None,
            "has_turns": any(section.position for section in sections),
            "marker": self._marker,
            "tasks": [self._guard(self._say(task)) for task in tasks],
            "sections": [self._section(section) for section in sections],
            "example": next((s.name for s in sections if s.view and not s.view.over), None),
        }

    def _section(self, section: Section) -> dict[str, object]:
        view = section.view
        say = partial(self._say, ruleset=view.ruleset if view else None)
        if view and view.example:  # The digest's own template is about no one ruleset.
            view = replace(view, example=say(view.example))
        if view:
            view = replace(
                view, sealed=view.sealed and say(view.sealed), queue=[*map(say, view.queue)]
            )
        headline = view and self._templates.headline(view, self._language)
        position = None
        if section.position:
            position = Body(
                self._templates, section.position, self._guard, self._language
            ).variables
            self._drawn.update(cast(list[str], position["board"]), [f"<{section.position.link}>"])
        self._drawn.update(line for *_, block in section.notes for line in block.split("\n"))
        return {
            "position": position,
            "name": section.name,
            "game": view,
            "headline": self._guard((headline or "").strip()),
            "reason": self._guard(say(view.result.reason)) if view and view.result else "",
            "news": [
                (self._guard(say(headline)), self._guard(say(details)), say(orders_in(headline)))
                for headline, details in section.news
            ],
            "notes": [
                (
                    self._guard(say(heading)),
                    [self._guard(line) for line in say(text).splitlines()],
                    Block(block),
                )
                for heading, text, block in section.notes
            ],
        }

    def text(self) -> str:
        page = self._templates.render("digest.txt.j2", self._language, **self._variables)
        lines = [self._marker, ""]
        for line in page.strip("\n").splitlines():
            lines += [line] if line in self._drawn else wrap_guarded(line.rstrip(), self._guard)
        return "\n".join(lines) + "\n"

    def html(self, pictures: Mapping[str, str]) -> str:
        """Render the HTML part. `pictures` has the source of each game's image, if it has one."""
        page = self._templates.render(
            "digest.html.j2", self._language, typed=typed_html, pictures=pictures, **self._variables
        )
        if MARKER_WORD not in page:  # An override may have left it out.
            page = f"<div>{html.escape(self._marker)}</div>\n{page}"
        return page + "\n"
