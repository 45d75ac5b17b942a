"""How clients introduce an earlier mail. Shapes come first, so that any language is known."""

import re
from collections.abc import Sequence

MARKER_WORD = "[[pbem]]"
HEADER_BLOCK_LINES = 7

_MARKER = re.compile(r"\[\\?\[pbem\\?\]\\?\]", re.IGNORECASE)  # Markdown escapes the brackets.
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_BRACKETED_ADDRESS = re.compile(r"@[\w.-]{1,100} ?[>)\]]")
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)|(?<!\d)\d\d?[./-]\d\d?[./-]\d\d(?!\d)")
_TIME = re.compile(r"\d[:：h.]\d\d(?![\d./])")
_WROTE = re.compile(
    r"(?<!\bi )(?<!\bwe )\b(?:wrote|writes|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev"
    r"|kirjoitti|napisał|napisała|pisze|napsal|írta|yazdı|scris|написала?|пишет|έγραψε|menulis"
    r"|viết|quoting)\b|写道|寫道|書きました|のメール|작성|כתב|كتب"
)
_SEPARATOR = re.compile(
    r"[-_=‐–—]{2,} ?(?:original|forwarded|reply|ursprüngliche|weitergeleitete|oorspronkelijk"
    r"|message|mensaje|mensagem|messaggio|исходное|пересылаемое|原始|元の)[^-_=]{0,40}[-_=‐–—]{2,}"
    r"|begin forwarded message:"
)
_LABEL = re.compile(r"\*{0,2}([^\W\d][^\d:：*,]{0,24})\*{0,2} ?[:：](?!//)\*{0,2} ?(.*)")
_FROM = re.compile(
    "from|von|de|da|van|från|fra|od|от|от кого|від|lähettäjä|feladó|kimden|από|מאת|من|dari|từ"
    "|发件人|寄件者|寄件人|差出人|送信者|보낸 ?사람"
)
_OTHER_LABEL = re.compile("sent|date|to|cc|subject|reply-to|gesendet|an|betreff|à|objet|para")


def has_marker(line: str) -> bool:
    return _MARKER.search(line) is not None


def is_separator(line: str) -> bool:
    """Such as -----Original Message-----. A bare rule is none: banners have them too."""
    return len(line) < 100 and _SEPARATOR.fullmatch(line.lower()) is not None


def is_dated(line: str) -> bool:
    return _YEAR.search(line) is not None


def may_end_attribution(line: str) -> bool:
    return line.endswith((":", "：", "---")) and len(line) < 400


def is_attribution(line: str) -> bool:
    """Such as "On 3 March 2026, Ann wrote:", but not "My orders for 3 March 2026:"."""
    dated, timed = is_dated(line), _TIME.search(line)
    if _WROTE.search(line.lower()):
        return bool(dated or timed or _ADDRESS.search(line) or line.count(" ") < 6)
    if _ADDRESS.search(line):
        return bool(dated or timed or (_BRACKETED_ADDRESS.search(line) and line.count(" ") < 5))
    return bool(dated and timed and line[0].isdigit())


def has_label(line: str) -> bool:
    return _LABEL.match(line) is not None


def opens_header_block(lines: Sequence[str]) -> bool:
    """Whether the first of these non-blank lines begins From, Sent, To, Subject or the like."""
    labels, values, unlabelled = [], [], 0
    for line in lines:
        if field := _LABEL.match(line):
            labels.append(field[1].strip().lower())
            values.append(field[2])
            unlabelled = 0
        elif values and not unlabelled:  # A wrapped value, or one in a table cell of its own.
            values[-1] += " " + line
            unlabelled = 1
        else:
            break
    if len(labels) < 2:
        return False
    addressed = [_ADDRESS.search(value) is not None for value in values]
    dated = [is_dated(value) and _TIME.search(value) is not None for value in values]
    if _FROM.fullmatch(labels[0]):
        return any(addressed) or any(dated) or "subject" in labels
    if any(map(_FROM.fullmatch, labels)):  # Anything else above From was typed.
        return _OTHER_LABEL.fullmatch(labels[0]) is not None
    if len(labels) < 3:
        return False
    # Orders may have labels too ("red: c3"), but not both a sender and a time of sending.
    if addressed[0] or dated[0]:
        return any(addressed) and any(dated)
    return len(labels) > 3 and dated[1]
