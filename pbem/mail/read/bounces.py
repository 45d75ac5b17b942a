"""Whether a robot's mail says that one of ours will never arrive, and which one."""

import re
from dataclasses import dataclass

from pbem.mail.read.headers import message_ids
from pbem.mail.read.mime import Part
from pbem.mail.read.robots import FAILURE, added_words, is_from_daemon
from pbem.text.names import one_line

_MOST_BYTES = 100_000
_ACTION = re.compile(r"^action: *+(\w+)", re.I | re.M)
_DIAGNOSIS = re.compile(r"^diagnostic-code: *+(?:[\w-]++; *+)?(.+(?:\n[ \t].+){0,3})", re.I | re.M)
_STATUS = re.compile(r"^status: *+(\d.+)", re.I | re.M)
_RETURNED = re.compile(r"^[> ]*+(?:received|return-path|message-id):|\[\[pbem\]\]", re.I | re.M)
_DELAY = re.compile(
    r"\bdelay|warning|not yet been|(?:will|shall) (?:be retried|retry|keep trying|continue)"
    r"|still (?:being|trying|undelivered)|(?:not|no) need to resend|temporar(?:y|ily)"
)
_PERMANENT = re.compile(r"permanent|given up|giving up")
_FAILED = re.compile(
    rf"{FAILURE}|permanent|fatal error|mail failure"
    r"|user unknown|unknown user|no such (?:user|mailbox)"
    r"|(?:unable|n't able|not able|failed) to deliver|n(?:o|')t be delivered|does not exist"
)
_SMTP_REFUSAL = re.compile(r"(?<![\w.-])(?:55\d[ :-]|5\.\d\.\d{1,3}(?![\d.])).*")
_ID_FIELD = re.compile(r"(?:message-id|references|in-reply-to):((?:\s*+<[^<>\s]++>){1,100})", re.I)


@dataclass(frozen=True, slots=True)
class Bounce:
    message_ids: list[str]
    reason: str


def hard_bounce(root: Part, subject: str) -> Bounce | None:
    """None for a delay, a receipt, a complaint or an away message."""
    leaves = [part for part in root.walk() if not part.children]
    if "x-pbem" in root.headers or any(
        part.kind.endswith(("disposition-notification", "feedback-report")) for part in leaves
    ):
        return None
    texts = [
        (part.kind, part.text(_MOST_BYTES))
        for part in leaves
        if part.kind.startswith(("text/", "message/", "multipart/"))
    ]
    report = "\n".join(text for kind, text in texts if kind.endswith("delivery-status"))
    notice = _RETURNED.split(texts[0][1], 1)[0] if texts else ""
    if not _is_failure(root, added_words(subject), report, notice):
        return None
    fields = [field for _, text in texts for field in _ID_FIELD.findall(text)]
    fields += [root.headers.get("in-reply-to"), root.headers.tail("references")]
    ids = dict.fromkeys(each for field in fields for each in message_ids(field))
    if found := _DIAGNOSIS.search(report) or _STATUS.search(report):
        reason = found[1]
    else:
        reason = found[0] if (found := _SMTP_REFUSAL.search(notice)) else ""
    return Bounce(list(ids), one_line(reason[:300]) or "the mail could not be delivered")


def _is_failure(root: Part, subject: str, report: str, notice: str) -> bool:
    if actions := _ACTION.findall(report or notice):
        return any(action.lower().startswith("fail") for action in actions)
    words = " ".join(notice.lower().split())
    if _DELAY.search(subject) or (_DELAY.search(words) and not _PERMANENT.search(words)):
        return False
    if "x-failed-recipients" in root.headers:
        return True
    if not (is_from_daemon(root.headers) or re.match(FAILURE, subject)):
        return False
    return bool(_FAILED.search(f"{subject} {words}") or _SMTP_REFUSAL.search(notice))
