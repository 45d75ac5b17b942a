"""HTML as the lines that its reader sees. `html.parser` takes quadratic time on broken input."""

import re
from collections import defaultdict
from html import unescape

from pbem.mail.read.history import MARKER_WORD

# Once begun, no alternative can fail, so no stretch of the page is scanned again.
_TOKEN = re.compile(
    r"""<(/?)([a-zA-Z][^\s/>]*+)((?:[^>=]*+=\s*+(?:"[^"]*+"|'[^']*+')?){0,100}[^>]*+)>?"""
    r"|<!--.*?(?:-->|\Z)|<[!?/][^>]*+>?",
    re.DOTALL,
)
_RAW_END = {name: re.compile(f"</{name}|<body", re.I) for name in ("style", "script", "title")}
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|center|d[dlt]|div|fieldset|figure|footer|form|h[1-6r]"
    "|header|li|main|[ou]l|p|pre|section|table|tr"
)
_VOID = {"hr", "img", "meta", "link", "input", "wbr", "col", "base"}
_BY_NAME = {
    "blockquote": "quote",
    "pre": "pre",
    "xml": "hide",
    "template": "hide",
    "s": "hide",  # An order that is struck out was taken back.
    "del": "hide",
    "strike": "hide",
}
_BY_ATTRIBUTE = re.compile(
    r"(?P<quote>yahoo_quoted|type=\"?cite)|(?P<hide>display: ?none|line-through)"
    r"|(?P<pre>white-space: ?(?:pre|break))"
)
_HUGE_REFERENCE = re.compile(r"&#[0-9]{12,}")  # `unescape` raises on these.


def html_to_text(html: str) -> str:
    """Plain text in which quoted lines begin with ">". It ends at our unquoted marker."""
    page = _Page()
    position = 0
    while not page.has_ended and (token := _TOKEN.search(html, position)):
        if token.start() > position:
            page.write(html[position : token.start()])
        position = token.end()
        closing, name, attributes = token.groups()
        if name is None:
            continue
        name = name.lower()
        if name == "br":
            page.end_line(even_if_blank=True)
        elif closing:
            page.close(name)
        elif name not in _RAW_END:
            page.open(name, attributes)
        elif not attributes.endswith("/"):
            end = _RAW_END[name].search(html, position)
            position = end.start() if end else len(html)
    if not page.has_ended:
        page.write(html[position:])
        page.end_line()
    return "\n".join(page.lines)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.has_ended = False
        self._pieces: list[str] = []
        self._opened: defaultdict[str, list[str | None]] = defaultdict(list)
        self._effects: defaultdict[str | None, int] = defaultdict(int)

    def open(self, name: str, attributes: str) -> None:
        effect = _BY_NAME.get(name)
        if not effect and attributes and (found := _BY_ATTRIBUTE.search(attributes.lower())):
            effect = found.lastgroup
        if effect == "quote" or _BLOCK.fullmatch(name):
            self.end_line()
        elif name in ("td", "th"):
            self._pieces.append(" ")
        if name not in _VOID:
            self._opened[name].append(effect)
            self._effects[effect] += 1

    def close(self, name: str) -> None:
        opened = self._opened.get(name)
        if _BLOCK.fullmatch(name) or (opened and opened[-1] == "quote"):
            self.end_line()
            if name in ("p", "blockquote"):
                self.lines.append("")
        if opened:
            self._effects[opened.pop()] -= 1

    def write(self, text: str) -> None:
        if self._effects["hide"]:
            return
        if "&" in text:
            text = unescape(_HUGE_REFERENCE.sub("", text))
        first, *others = text.split("\n") if self._effects["pre"] else [text.replace("\n", " ")]
        self._pieces.append(first)
        for line in others:
            self.end_line(even_if_blank=True)
            self._pieces.append(line)

    def end_line(self, even_if_blank: bool = False) -> None:
        line = "".join(self._pieces).strip(" \t")
        self._pieces.clear()
        if not line and not even_if_blank:
            return
        if self._effects["quote"]:
            line = "> " + line
        elif line.startswith(MARKER_WORD):
            self.has_ended = True
        self.lines.append(line)
