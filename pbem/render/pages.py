"""The notes that are no prose: a page of Markdown, such as a game's rules, and a fixed block."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it.rules_core import StateCore

_CELL = "padding:3px 6px;border:1px solid rgba(128,128,128,.4);text-align:left"
_BLOCK = Markup(
    '<pre style="margin:10px 0;font:13px/1.3 Menlo,Consolas,monospace;overflow-x:auto">\n{}</pre>'
)
_STYLES = {  # Mail clients drop style sheets.
    "h1": "margin:4px 0 8px;font-size:22px;line-height:1.25",
    "h2": "margin:20px 0 6px;font-size:18px",
    "h3": "margin:16px 0 4px;font-size:16px",
    "p": "margin:8px 0",
    "ul": "margin:8px 0;padding-left:22px",
    "ol": "margin:8px 0;padding-left:22px",
    "table": "margin:8px 0;border-collapse:collapse;font-size:13px;overflow-wrap:normal",
    "th": _CELL,
    "td": _CELL,
}


class Page(str):
    """A note in Markdown. A mail's text part has it as it is, and the HTML part rendered."""

    __slots__ = ()


class Block(str):
    """A note that is shown as it is written, in a fixed-width font. It is never wrapped."""

    __slots__ = ()

    @property
    def html(self) -> Markup:
        return _BLOCK.format(str(self))


def page_html(markdown: str, guard: Callable[[str], str] = str) -> Markup:
    """Render CommonMark with tables. HTML in the page is escaped, and no image is loaded.

    `guard` gets the text of each line, heading and cell, as `Body` gives it each line of prose.
    """
    from markdown_it import MarkdownIt

    def dress(state: StateCore) -> None:
        for token in state.tokens:
            if token.type == "inline":
                token.content = "\n".join(map(guard, token.content.split("\n")))
            elif token.nesting == 1 and (style := _STYLES.get(token.tag)):
                aligned = token.attrGet("style")
                token.attrSet("style", f"{style};{aligned}" if aligned else style)

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    parser.core.ruler.before("inline", "dress", dress)
    return Markup(parser.render(markdown))
