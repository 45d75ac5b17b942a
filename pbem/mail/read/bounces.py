"""Read a bounce: which mail of ours did not arrive, to whom it went, and why."""

import re
from dataclasses import dataclass
from typing import Literal

from pbem.mail.read.headers import mailboxes, message_ids
from pbem.mail.read.mime import Part
from pbem.mail.read.robots import FAILURE, added_words, is_from_daemon
from pbem.mail.refusals import Kind, Step, classify, is_conclusive
from pbem.text.names import as_address, one_line

Action = Literal["failed", "delayed"]

_MOST_BYTES = 100_000
_LONGEST_NOTICE = 10_000
_MOST_RECIPIENTS = 20
_ACTION = re.compile(r"^action: *+(\w+)", re.I | re.M)
_DIAGNOSIS = re.compile(r"^diagnostic-code: *+(?:[\w-]++; *+)?(.+(?:\n[ \t].+){0,8})", re.I | re.M)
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
    r"|was not sent|limit for sending|message blocked|did not reach|delivery errors"
)
_SMTP_REFUSAL = re.compile(r"(?<![\w.-])(?:55\d[ :-]|5\.\d\.\d{1,3}(?![\d.])).*")
_CODE = r"(?:[45][0-5]\d(?=[ :-])|[45]\.\d\.\d{1,3}(?=\s))"
# A reply goes on to a blank line, or to one that begins with another code and so is not part of it.
_REPLY = re.compile(rf"(?<![^\s:])({_CODE}).*(?:\n(?![< ]{{0,4}}+(?!\1){_CODE}).*\S.*){{0,8}}")
_FROM_AFAR = re.compile(
    r"^remote-mta:|\bsaid:|did not like|does not like|(?:from (?:the )?remote|the other) (?:mail )?"
    r"server|while talking to|(?:client host|sender address) rejected",
    re.I | re.M,
)
_STEP = re.compile(
    r"\b(?:in\s++reply\s++to|after)\s++(?:pipelined\s++)?(?:end\s++of\s++)?(mail\s++from|rcpt|data)\b",
    re.I,
)
_RECIPIENT = re.compile(r"^(?:original|final)-recipient: *+(?:[\w-]++;)?(.+)", re.I | re.M)
_RETURNED_TO = re.compile(r"^to:(.{1,500})", re.I | re.M)
_ADDRESS = re.compile(r"(?<![\w.+'=-])\w[\w.+'=-]*+@[\w-]++(?:\.[\w-]++)++")
_ID_FIELD = re.compile(r"(?:message-id|references|in-reply-to):((?:\s*+<[^<>\s]++>){1,100})", re.I)


@dataclass(frozen=True, slots=True)
class Bounce:
    message_ids: list[str]
    reason: str
    kind: Kind
    recipients: list[str]  # Those that failed, as far as the report names them.
    is_delay: bool = False  # The server is still trying.


def read_bounce(root: Part, subject: str) -> Bounce | None:
    """Read a report of failure or delay. None for a receipt, a complaint or an away message."""
    leaves = [part for part in root.walk() if not part.children]
    if "x-pbem" in root.headers or any(
        part.kind.endswith(("disposition-notification", "feedback-report")) for part in leaves
    ):
        return None
    texts = [
        (part.kind, part.report_text(_MOST_BYTES))
        for part in leaves
        if part.kind.startswith(("text/", "message/", "multipart/"))
    ]
    report = "\n".join(text for kind, text in texts if kind.endswith("delivery-status"))
    notice = _RETURNED.split(texts[0][1], 1)[0] if texts else ""
    if not (action := _action(root, added_words(subject), report, notice)):
        return None
    fields = [field for _, text in texts for field in _ID_FIELD.findall(text)]
    fields += [root.headers.get("in-reply-to"), root.headers.tail("references")]
    ids = dict.fromkeys(each for field in fields for each in message_ids(field))
    notice = notice[:_LONGEST_NOTICE]
    failed = _blocks(report or texts[0][1], action) if texts else ""
    recipients = _recipients(root, failed, notice, [text for _, text in texts])
    reason, evidence = _cause(failed, notice)
    kind = classify(evidence, recipients, from_afar=bool(_FROM_AFAR.search(f"{failed}\n{notice}")))
    step = _step(f"{failed}\n{notice}")
    sender = next((box.address.lower() for box in mailboxes(root.headers.get("to"))), "")
    is_delay = action == "delayed"
    if is_delay or (kind == "dead" and not is_conclusive(evidence, recipients, sender, step)):
        kind = "passing"
    reason = one_line(reason[:600])[:300] or "the mail could not be delivered"
    return Bounce(list(ids), reason, kind, recipients, is_delay)


def _step(report: str) -> Step:
    """Return the SMTP command that the report says was refused, or RCPT if it names none."""
    named = found[1][:4].upper() if (found := _STEP.search(report)) else ""
    return "MAIL" if named == "MAIL" else "DATA" if named == "DATA" else "RCPT"


def _blocks(report: str, action: Action) -> str:
    """Return the paragraphs of a delivery report (RFC 3464) about recipients with this outcome."""
    return "\n\n".join(block for block in report.split("\n\n") if _worst_action(block) == action)


def _worst_action(report: str) -> Action | None:
    actions = [action.lower() for action in _ACTION.findall(report)]
    if any(action.startswith(("fail", "expired")) for action in actions):
        return "failed"
    return "delayed" if "delayed" in actions else None


def _cause(failed: str, notice: str) -> tuple[str, str]:
    """Return the reason to show and the text to classify, without the advice around them."""
    status = found[1] if (found := _STATUS.search(failed)) else ""
    if found := _DIAGNOSIS.search(failed):
        return found[1], f"{found[1]} {status}"
    if found := _REPLY.search(notice):
        return found[0].partition("\n")[0], f"{found[0]} {status}"
    return status or notice, f"{status} {notice}"


def _recipients(root: Part, failed: str, notice: str, texts: list[str]) -> list[str]:
    """Return the failed addresses from the most exact source that names any."""
    ends = {
        box.address.lower() for name in ("from", "to") for box in mailboxes(root.headers.get(name))
    }
    for source, others in (
        (" ".join(_RECIPIENT.findall(failed)), set()),
        (root.headers.get("x-failed-recipients"), set()),
        (notice, ends),
        (" ".join(to for text in texts for to in _RETURNED_TO.findall(text)[:1]), ends),
    ):
        named = map(as_address, _ADDRESS.findall(source)[:_MOST_RECIPIENTS])
        if found := [each for each in dict.fromkeys(named) if each and each not in others]:
            return found
    return []


def _action(root: Part, subject: str, report: str, notice: str) -> Action | None:
    if _ACTION.search(report or notice):
        return _worst_action(report or notice)
    is_certain = "x-failed-recipients" in root.headers
    is_report = is_from_daemon(root.headers) or re.match(FAILURE, subject) or _returns_mail(root)
    if not (is_certain or is_report):
        return None
    words = " ".join(_ADDRESS.sub(" ", notice).lower().split())  # One may be delay@example.org.
    if _DELAY.search(subject) or (_DELAY.search(words) and not _PERMANENT.search(words)):
        return "delayed"
    has_failed = is_certain or _FAILED.search(f"{subject} {words}") or _SMTP_REFUSAL.search(notice)
    return "failed" if has_failed else None


def _returns_mail(root: Part) -> bool:
    """Whether it has an empty Return-Path and, unlike an away message, encloses a mail."""
    headers = root.headers
    is_unanswerable = "return-path" in headers and not headers.get("return-path").strip("<> ")
    return is_unanswerable and any("rfc822" in part.kind for part in root.walk())
