"""One typed line, and its forms for showing and for matching."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

QUOTE_MARKS = ">|＞"
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffc]"
)
# Joiners shape emoji and Persian words. Beside ASCII they only hide.
_IDLE_JOINERS = re.compile("(?<![^\x00-\xff])[\u200c\u200d]++|[\u200c\u200d](?![^\x00-\xff])")
_SYMBOL_BULLETS = "•◦‣⁃∙·▪▫■□●○➢➤►\uf0a7\uf0b7"
_BULLET = re.compile(rf"(?:[-*+–—]|\(?\d{{1,2}}[.)])(?= |\Z)|[{_SYMBOL_BULLETS}]")
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–−⁃", "-")
    | dict.fromkeys("—―", "--")
    | dict.fromkeys("‘’‚‛′ʼ", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("\u200c\u200d\ufe0e\ufe0f", "")
    | {"。": ".", "、": ","}
)
_LONG_DASH = re.compile(r"(?<=\S)--|--(?!\w)")  # The dashes of an --option stay two.
_EMPHASIS = re.compile(r"(?<![\w*`])[*`]{1,3}(?=[^\s*`])|(?<=[^\s*`])[*`]{1,3}(?![\w*`])")
_UNDERLINED = re.compile(r"(?<!\w)_{1,2}([^\W_][^_]*+)_{1,2}(?!\w)")
_CONTEXT_WORDS = 3

Place = Literal["body", "quote", "history", "signature"]


class Line(NamedTuple):
    text: str  # As typed, less invisible characters, bullets and extra white space.
    plain: str  # For matching: see `normalise`.
    before: str = ""  # The adjacent lines, quoted or not, without their quote marks.
    after: str = ""
    continues: bool = False  # It looks like the hard-wrapped tail of a sentence.
    adjacent: bool = False  # It stands directly below the previous typed line.
    soft: bool = False  # Adjacent, and the line end above it may be the client's wrapping.
    width: int = 0  # Of the line as it came, with its indent and bullet.
    bullet: bool = False
    place: Place = "body"
    number: str = ""  # Its bullet, if that is a number such as "12.", which may be a move's.


def visible(text: str) -> str:
    """Return the text on one line, without invisible characters or extra white space."""
    if not (text.isascii() and text.isprintable()):
        text = _IDLE_JOINERS.sub("", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return (bullet and text[bullet.end() :].lstrip()) or text


def normalise(text: str, keep_case: bool = False) -> str:
    """Undo what keyboards and editors do: case, wide forms, smart punctuation and emphasis."""
    text = visible(text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    text = without_bullet(text) if keep_case else without_bullet(text).lower()
    if "--" in text:
        text = _LONG_DASH.sub("-", text)
    if "*" in text or "`" in text:
        text = _EMPHASIS.sub("", text)
    if "_" in text:
        text = _UNDERLINED.sub(r"\1", text)
    return " ".join(text.split()).rstrip(".! ")


def is_echo(line: Line, sent: str) -> bool:
    """Whether the line and its nearest words on one side stand in the text that we mailed.

    A line with no neighbour is never an echo, or no player could type an order that we name.
    """
    text = "".join(_words(line.text))
    before = "".join(_words(line.before)[-_CONTEXT_WORDS:])
    after = "".join(_words(line.after)[:_CONTEXT_WORDS])
    if not text or not (before or after):
        return False
    whole, edges = _squeezed(sent)
    # The line's free end must be the end of a word: "forward 1" is no echo of "forward 12".
    for wanted, free_end in ((before + text, len(before + text)), (text + after, 0)):
        found = whole.find(wanted) if wanted != text else -1
        while found >= 0:
            if found + free_end in edges:
                return True
            found = whole.find(wanted, found + 1)
    return bool(before and after) and before + text + after in whole


def _words(text: str) -> list[str]:
    """Split text into words, leaving out bullets and quote marks as a `Line` does."""
    stripped = (word.lstrip(QUOTE_MARKS + _SYMBOL_BULLETS) for word in visible(text).split())
    return [word for word in stripped if word and not _BULLET.fullmatch(word)]


@lru_cache(maxsize=2)
def _squeezed(sent: str) -> tuple[str, frozenset[int]]:
    words = _words(sent)
    return "".join(words), frozenset(accumulate(map(len, words), initial=0))
