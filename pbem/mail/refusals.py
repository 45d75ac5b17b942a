"""Sort a mail server's refusal by whom it blames, whether it came as a reply or as a bounce."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

# dead: no mail will reach this address. passing: this mail may be taken another time.
# account: a limit or block on our own account, which stops every mail alike.
Kind = Literal["dead", "passing", "account"]
Step = Literal["MAIL", "RCPT", "DATA"]  # The SMTP command that was refused.

_LONGEST = 4_000
_WITH_AT = re.compile(r"(?<![^\s<>()\[\],;:])[^\s<>()\[\],;:@]*+@[^\s<>()\[\],;:]*+")
_LINK_OR_HOST = re.compile(r"https?://\S++|(?<![\w.-])(?:[a-z0-9-]++\.)++[a-z][a-z0-9-]++(?!\w)")
_QUOTED = re.compile(r'"[^"]*+"')
_REPLY_CODE = re.compile(r"(?<![\w.-])([45])[0-5]\d(?=[ :-]|$)")
_STATUS = re.compile(r"(?<![\w.])[45]\.(?!0\.0)\d\.\d{1,3}(?!\w|\.\d)")
_CONTINUATION = re.compile(r"\s[45]\d\d[ -][45]\.\d\.\d{1,3}(?=\s)")

_ACCOUNT_STATUS = re.compile(
    r"5\.(?:4\.5|1\.(?:[78]|90)|2\.25\d|7\.(?:57|60|139|23[2-6]|50[1-3]|70\d|750))"
)
_ACCOUNT = re.compile(
    r"submissionquota|refusequota|outboundspam|shutoffquota|bad outbound sender"
    r"|\brate[ -]?limit(?:ed\b|.{0,30}\b(?:exceeded|reached))|\blimit for sending"
    r"|\b(?:daily|hourly|send|sending|sender|submission|relay|outgoing)\b.{0,30}(?:limit|quota)"
    r"|too many (?:messages|e?-?mails)|(?:messages|e?mails) per (?:day|hour|minute)"
    # Postfix keeps its refusal of MAIL FROM back until RCPT.
    r"|(?:sender address|client host) rejected|authentication (?:is )?required|^530\b"
    r"|not authorized to perform|\bsending (?:is )?(?:paused|suspended)"  # Amazon SES.
    r"|^message (?:rejected|blocked)\. (?:see|for more)"
    r"|\b(?:your|sending|sender) (?:\w+ )?(?:account|mailbox|domain)\b.{0,30}"
    r"\b(?:disabled|deactivated|suspended|blocked|locked|restricted)\b"
)
_RECIPIENTS_LIMIT = re.compile(r"\b[45]\.2\.[13]\b|receiving|\bsize\b|recipient's")
_DEAD_STATUS = re.compile(r"5\.1\.(?:[1236]|10)")
_WHO = r"(?:user|recipient|mailbox|address|account|domain|host)"
_DEAD = re.compile(
    rf"\b(?:unknown|invalid|no such|inactive|unroute?able|malformed|illegal) (?:\w+ )?{_WHO}\b"
    rf"|\b{_WHO}(?:\(s\))?(?: name)?:? (?:is |was |has been )?(?:unknown|invalid|not found"
    r"|not recogni[sz]ed|not exist|disabled|deactivated|discontinued|no longer)"
    rf"|\b{_WHO}\b.{{0,40}}(?:does(?: not|n't) exist|n(?:o|')t be found|is (?:disabled|inactive))"
    r"|no mailbox here|mailbox (?:is )?unavailable|doesn't have an? .{0,20}account"
    r"|recipientnotfound|nxdomain|null mx|couldn't find (?:any host|a mail exchanger)"
    r"|5\.4\.1 recipient address rejected: access denied"  # Exchange's words for an unknown user.
)
_OTHER_CAUSE = re.compile(
    r"\bsender|\bspam|\bblock|blacklist|\bpolicy|\bquota|\bfull\b|too (?:many|large|big)"
    r"|temporar|try again later|greylist|reverse dns|\b(?:helo|ehlo|ptr|spf|dkim|dmarc)\b"
    r"|mail from\b|client host|(?<!or )\bip\b|\b5\.2\.[23]\b"
    r"|\b(?:from|return|originator)\W{1,2}(?:address|domain|header|path)\b"
    r"|^550 request failed\b"  # Yahoo's words for a block on the sender.
)


def classify(refusal: str, recipients: Iterable[str] = (), *, from_afar: bool = False) -> Kind:
    """Say whom the refusal blames. Only one that plainly blames the address is `dead`.

    `from_afar` is for the words of the recipient's server, which has no say about our account.
    """
    words = _own_words(refusal[:_LONGEST], recipients)
    status = found[0] if (found := _STATUS.search(words)) else ""
    code = _REPLY_CODE.search(words)
    from_afar = from_afar or " said:" in words  # Postfix passes on what it was told.
    is_temporary = (code[1] if code else status[:1]) == "4"
    if _DEAD_STATUS.fullmatch(status) or _DEAD.search(words):
        if not (is_temporary or _OTHER_CAUSE.search(words) or _blames_us(status, words)):
            return "dead"
        if _DEAD_STATUS.fullmatch(status):
            return "passing"
    return "account" if not from_afar and _blames_us(status, words) else "passing"


def is_conclusive(refusal: str, recipients: Sequence[str], sender: str, step: Step) -> bool:
    """Whether a refusal that reads as `dead` can be about the recipient's address at all.

    At MAIL no recipient has been named. At DATA the recipient has been accepted, and providers use
    the words for a dead address to refuse the sender or the text, so only a status code counts.
    """
    refusal = refusal[:_LONGEST]
    named = {each.strip("'\".").lower() for each in _WITH_AT.findall(refusal)}
    if step == "MAIL" or (sender in named and named.isdisjoint(recipients)):
        return False
    status = _STATUS.search(_own_words(refusal, recipients))
    return step == "RCPT" or bool(status and _DEAD_STATUS.fullmatch(status[0]))


def _blames_us(status: str, words: str) -> bool:
    if _ACCOUNT_STATUS.fullmatch(status):
        return True
    return bool(_ACCOUNT.search(_QUOTED.sub(" ", words))) and not _RECIPIENTS_LIMIT.search(words)


def _own_words(refusal: str, recipients: Iterable[str]) -> str:
    """Return the text in lower case, without addresses, hosts and links, which could mislead."""
    addresses = [*recipients, *_WITH_AT.findall(refusal)][:20]
    words = _LINK_OR_HOST.sub(" ", _WITH_AT.sub(" ", refusal)).lower()
    halves = {half.strip("'\".") for each in addresses for half in each.lower().split("@")}
    halves |= {piece for half in halves for piece in half.split("+")}
    for half in sorted(filter(None, halves), key=lambda half: (-len(half), half)):
        # A mailbox called "user" must not rub out the server's own "user unknown".
        if half in words and not re.fullmatch(rf"{_WHO}|unknown|invalid", half):
            words = re.sub(rf"(?<![\w.]){re.escape(half)}(?!\w|\.\w)", " ", words)
    return " ".join(_CONTINUATION.sub(" ", " ".join(words.split())).split())
