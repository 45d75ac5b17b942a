"""Recognise the lines with which mail programs introduce an earlier mail, in any language."""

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
    r"|viết|quoting|geschrieben)\b|写道|寫道|書きました|のメール|작성|כתב|كتب"
)
_SEPARATOR = re.compile(
    r"[-_=‐–—]{2,} ?(?:original-?|forwarded|reply|ursprüngliche|weitergeleitete|oorspronkelijk"
    r"|message|mensaje|mensagem|messaggio|исходное|пересылаемое|原始|元の)[^-_=]{0,40}[-_=‐–—]{2,}"
    r"|begin forwarded message:|anfang der weitergeleiteten nachricht:"
)
_LABEL = re.compile(r"\*{0,2}([^\W\d][^\d:：*,]{0,24})\*{0,2} ?[:：](?!//)\*{0,2} ?(.*)")
_FROM = re.compile(
    "from|von|de|da|van|från|fra|od|от|от кого|від|lähettäjä|feladó|kimden|από|מאת|من|dari|từ"
    "|发件人|寄件者|寄件人|差出人|送信者|보낸 ?사람"
)
_OTHER_LABEL = re.compile("sent|date|to|cc|subject|reply-to|gesendet|an|betreff|à|objet|para")
_LATER_LABEL = re.compile("importance|attachments|datum|antwort an|wichtigkeit|priorität|asunto")
_LONGEST_ATTRIBUTION = 400
_NO_SPEAKER = "(?!(?:I|We|Ich|Say|Tell|Sag|Sage) )"
_NAME = rf"""{_NO_SPEAKER}["']?[^\W\da-zäöü][^\s:]*(?: [^\s:]+){{0,5}}"""
_VERB = "(?:wrote|writes|schrieb|geschrieben)"
_HAS_VERB = re.compile(_VERB)
_MAILBOX = r"\S[^\s@]*+@\S++"
_CLOCK_END = r"(?:\d|[AP]M|[ap]m|Uhr|[A-Z]{3,4}|\))"
# With no colon to end it, an attribution is told from prose by its whole shape and by a date.
_WITHOUT_COLON = re.compile(
    rf"(?:On|Am|At) \D*+\d.* (?<!\bI )(?<!\bwe ){_VERB}(?: the following| Folgendes)?"
    rf"|Am \D*+\d.* schrieb {_NAME}|Am \D*+\d.* schrieb {_MAILBOX}"
    rf"|(?:{_NAME}|{_MAILBOX}) (?:wrote on|schrieb am) .*{_CLOCK_END}"
    rf"|(?:{_NAME}|{_MAILBOX}) hat am \D*+\d.* geschrieben"
)
# In any language: a date after at most a short word and a weekday or month, as in "Le mar. 3 mars".
_OPENS_WITH_DATE = re.compile(
    rf"(?:{_NO_SPEAKER}[^\W\da-z]\w{{1,3}}[.,]? (?:\w+[.,]{{0,2}} ){{0,2}})?\d"
)
_ATTRIBUTION_START = re.compile(r"(?:On|Am) (?:\w+[.,]{0,2} ){0,2}\d")
_ENDS_WITH_AUTHOR = re.compile(rf"(?:@[\w.-]{{1,100}} ?>|{_WROTE.pattern})\Z")
_ONLY_A_NAME = re.compile(
    rf"(?:(?:On|Am) \w+day,? )?(?!I |We |You |He |She )(?:[A-ZÄÖÜ][\w.'-]* ){{1,3}}{_VERB}"
    rf"|(?:{_NAME} )?<?[^\s@]+@[\w.-]+>? {_VERB}"
)
_RUN_TOGETHER = re.compile(
    r"-----[ ]?[^\W\d]{2,12} ?[:：]|[^\s>]Sent from my |(?:From|Von): .{1,200}(?:Sent|Gesendet): "
    r"|[\w.-]> ?(?:wrote|schrieb|geschrieben)[^:]{0,20}: *\S"
)


def has_marker(line: str) -> bool:
    return _MARKER.search(line) is not None


def end_of_marker(text: str) -> int | None:
    found = _MARKER.search(text)
    return found.end() if found else None


def before_marker(line: str) -> str:
    return _MARKER.split(line, 1)[0].rstrip()


def is_run_together(line: str) -> bool:
    """Whether an earlier mail begins inside this line, because a client dropped the line ends."""
    marker = _MARKER.search(line)
    if marker and len(line) - marker.end() > 200:
        return True
    return _RUN_TOGETHER.search(line, 0, 20_000) is not None


def has_whole_address(line: str) -> bool:
    return _ADDRESS.search(line) is not None


def is_field(line: str) -> bool:
    """Whether the line is a header such as "Subject: ...", in a language that we know."""
    label = _label(line)
    return any(known.fullmatch(label) for known in (_FROM, _OTHER_LABEL, _LATER_LABEL))


def names_author(line: str) -> bool:
    """Whether this is an attribution or a From field, of which each earlier mail has one."""
    return is_attribution(line) or _FROM.fullmatch(_label(line)) is not None


def introduces(line: str) -> bool:
    return is_separator(line) or names_author(line)


def _label(line: str) -> str:
    return field[1].strip().lower() if (field := _LABEL.match(line)) else ""


def is_separator(line: str) -> bool:
    """Whether the line is like -----Original Message-----. A bare rule does not count."""
    return len(line) < 100 and _SEPARATOR.fullmatch(line.lower()) is not None


def is_dated(line: str) -> bool:
    return _YEAR.search(line) is not None


def is_attribution(line: str, stands_alone: bool = True) -> bool:
    """Whether the line is like "On 3 March 2026, Ann wrote:".

    "My orders for 3 March 2026:" is not. A line that does not stand alone may be the tail of a
    wrapped sentence, and so needs more than a name and "wrote".
    """
    if len(line) >= _LONGEST_ATTRIBUTION:
        return False
    dated, timed = is_dated(line), _TIME.search(line)
    if not line.endswith((":", "：", "---")):
        bare = line.rstrip(".… ")
        has_verb = _HAS_VERB.search(bare) is not None
        if has_verb and (dated or timed) and _WITHOUT_COLON.fullmatch(bare):
            return True
        if dated and timed and _OPENS_WITH_DATE.match(bare):
            return _ENDS_WITH_AUTHOR.search(bare.lower()) is not None
        return stands_alone and has_verb and _ONLY_A_NAME.fullmatch(bare) is not None
    if _WROTE.search(line.lower()):
        return bool(dated or timed or _ADDRESS.search(line) or line.count(" ") < 6)
    if _ADDRESS.search(line):
        return bool(dated or timed or (_BRACKETED_ADDRESS.search(line) and line.count(" ") < 5))
    return bool(dated and timed and line[0].isdigit())


def before_attribution(line: str) -> str:
    """Return what was typed before an attribution, as in "red c3On 3 March ..."."""
    found = _ATTRIBUTION_START.search(line) if is_attribution(line) else None
    return line[: found.start()].rstrip() if found else ""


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
