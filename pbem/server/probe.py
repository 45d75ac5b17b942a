"""Test the mail servers for `doctor`: log in, send ourselves two probes, and see how they come."""

import os
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Literal, NamedTuple

from pbem.errors import PbemError
from pbem.mail.compose import plain_mail
from pbem.mail.read.authentication import matching_id, server_id
from pbem.mail.read.headers import Headers, message_ids
from pbem.mail.read.incoming import read_mail
from pbem.mail.transport.base import Census, Cutoff, Deferred, Inbox, Outbox, Rejected
from pbem.mail.transport.choice import open_outbox
from pbem.settings import LOOPBACK, Settings
from pbem.text.spelling import count


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    topic: str
    text: str


class _Arrival(NamedTuple):
    head: bytes
    junk_folder: str | None


def check_mail(
    settings: Settings, inbox: Inbox, cutoff: Cutoff, patience: float
) -> Iterator[Finding]:
    """Check the logins, and send the probes.

    No pass may run meanwhile. `patience` is how many seconds each probe may take.
    """
    with closing(open_outbox(settings)) as outbox:
        logins = list(_logins(settings, inbox, outbox, cutoff))
        yield from logins
        if any(finding.verdict == "FAIL" for finding in logins):
            return
        yield from _sending(settings)
        try:
            junk = inbox.junk_folders()
            yield from _junk(settings, inbox, junk)
            yield from _probes(_Prober(settings, inbox, outbox, junk, patience))
        except PbemError as error:
            yield Finding("FAIL", "probe", str(error))


def _logins(settings: Settings, inbox: Inbox, outbox: Outbox, cutoff: Cutoff) -> Iterator[Finding]:
    for side, account, connect in (
        ("imap", settings.imap, partial(inbox.census, cutoff)),
        ("smtp", settings.smtp, outbox.connect),
    ):
        try:
            census = connect()
        except PbemError as error:
            yield Finding("FAIL", side, str(error))
            continue
        if account is None:
            folder = (side == "imap" and settings.inbox) or settings.maildir
            yield Finding("ok", side, f"not set, so mail is local, in {folder}")
        elif account.security == "none" and account.host in LOOPBACK:
            yield Finding("ok", side, f"{account} works, on this machine")
        elif account.security == "none":
            yield Finding(
                "note", side, f"{account} works, without TLS. Use that only on this host."
            )
        else:
            yield Finding("ok", side, f"{account} works, with a verified certificate")
        if census:
            yield from _contents(census)


def _contents(census: Census) -> Iterator[Finding]:
    if census.old:
        text = (
            f"{count(census.old, 'mail')} from over a day before the first pass. "
            "Such mail stays where it is, unanswered, and is never deleted."
        )
        yield Finding("note", "old mail", text)
    if census.waiting:
        text = (
            f"{census.waiting} waiting, which the next pass reads and moves. "
            "So it does with all new mail: use this mailbox for nothing else."
        )
        yield Finding("note", "mail in the inbox", text)


def _sending(settings: Settings) -> Iterator[Finding]:
    if settings.address.endswith(".onmicrosoft.com") and (settings.limits.per_day or 101) > 100:
        text = (
            "Microsoft sends 100 mails a day from onmicrosoft.com. "
            "Set limits.per_day to 90, or use a domain of your own."
        )
        yield Finding("note", "limits", text)
    if not settings.hears_of_bounces:
        text = (
            "This relay mails us no bounces, so pbem cannot tell a dead address from a late "
            "player. It asks you before anyone loses on time."
        )
        yield Finding("note", "bounces", text)


def _junk(settings: Settings, inbox: Inbox, folders: list[str]) -> Iterator[Finding]:
    named = settings.imap.junk if settings.imap else None
    for folder in folders:
        try:
            inbox.peek("Subject", "", folder)
            yield Finding("ok", "spam folder", f"{folder} is searched for replies on every pass")
        except PbemError as error:
            yield Finding("FAIL", "spam folder", f"{error} No deadline passes until it is read.")
            return
    if named and len(folders) < len({name.lower() for name in named}):
        text = (
            f"imap.junk names {len(named)} ({'; '.join(named)}), but {len(folders)} exist. "
            "Correct imap.junk, which is a list such as [Spam, Junk], or leave it out."
        )
        yield Finding("FAIL", "spam folder", text)
    elif not folders and settings.imap:
        text = "None is searched. If there is one, name it in imap.junk, or replies may be lost."
        yield Finding("note", "spam folder", text)


class _Prober(NamedTuple):
    settings: Settings
    inbox: Inbox
    outbox: Outbox
    junk: list[str]
    patience: float

    def round_trip(self, to: str, tag: str) -> _Arrival | None:
        text = "This mail tests the mailbox. The server will ignore it."
        subject = f"pbem doctor {tag}"
        self.outbox.send(to, plain_mail(self.settings, to, subject, text, tag, time.time(), to))
        end = time.monotonic() + self.patience
        while True:
            # The first probe may be what makes the server create its spam folder.
            for folder in (None, *(self.junk or self.inbox.junk_folders())):
                if head := self.inbox.peek("Subject", tag, folder):
                    return _Arrival(head, folder)
            if time.monotonic() >= end:
                return None
            time.sleep(0.5)


def _probes(prober: _Prober) -> Iterator[Finding]:
    # The tag is random, and so no folder's name: Fastmail would file the probe there.
    settings, tag = prober.settings, f"probe{os.urandom(5).hex()}"
    if not (plain := prober.round_trip(settings.address, f"{tag}a")):
        yield _lost(settings, prober.patience)
        return
    if plain.junk_folder:
        text = (
            f"a mail to ourselves landed in {plain.junk_folder}. Replies are rescued from there, "
            "but a newcomer's mail is not. Add a filter that keeps all mail out of spam."
        )
        yield Finding("note", "probe", text)
    else:
        yield Finding("ok", "probe", "a mail to ourselves arrived")
    yield _plus_addressing(prober, tag)
    headers = Headers(plain.head)
    if any(each.startswith(f"{tag}a@") for each in message_ids(headers.get("message-id"))):
        yield Finding("ok", "Message-ID", "survives")
    else:
        text = "The provider replaces it, so replies and bounces are matched by other means."
        yield Finding("note", "Message-ID", text)
    yield _authserv_id(settings.authserv_id, headers)
    yield _filing(prober.inbox, tag, is_in_spam=bool(plain.junk_folder))


def _filing(inbox: Inbox, tag: str, is_in_spam: bool) -> Finding:
    """Move the probes and delete them, as passes do with all mail."""
    if is_in_spam:
        return Finding("note", "processed", "not tried, since no probe reached the inbox")
    try:
        inbox.clear_processed(inbox.put_away("Subject", tag))
    except PbemError as error:
        return Finding("FAIL", "processed", str(error))
    return Finding("ok", "processed", "read mail can be moved away")


def _lost(settings: Settings, patience: float) -> Finding:
    if (settings.imap is None) != (settings.smtp is None) and not settings.inbox:
        return Finding("note", "probe", "One side is local, so a mail to ourselves cannot return.")
    text = (
        f"A mail to {settings.address} did not reach the inbox in {patience:.0f} s. Check "
        "that address belongs to this mailbox, and that no filter or spam folder takes it."
    )
    return Finding("FAIL", "probe", text)


def _plus_addressing(prober: _Prober, tag: str) -> Finding:
    settings = prober.settings
    if not settings.plus_addressing:  # A probe would only bounce.
        return Finding("ok", "plus-addressing", "not used; tokens travel in the subject")
    try:
        tagged = prober.round_trip(settings.address.replace("@", f"+{tag}@"), f"{tag}b")
    except (Rejected, Deferred):
        tagged = None
    if not (tagged and tag in read_mail(tagged.head, settings.address).tags):
        fault = "does not work here."
    elif tag not in Headers(tagged.head).get("reply-to"):
        fault = "The provider drops our Reply-To, so replies would lack their tag."
    else:
        return Finding("ok", "plus-addressing", "works")
    return Finding("FAIL", "plus-addressing", f"{fault} Set plus_addressing: false.")


def _authserv_id(wanted: str | None, headers: Headers) -> Finding:
    seen = list(filter(None, map(server_id, headers.all("authentication-results"))))
    if not wanted:
        fix = f"If {seen[0]} is your provider's, set authserv_id: {seen[0]}" if seen else ""
        return Finding("note", "authserv_id", f"not set, so DMARC is not heeded. {fix}".strip())
    if any(matching_id(each, wanted) for each in seen):
        return Finding("ok", "authserv_id", "matches the probe's Authentication-Results")
    if seen:
        text = f"The probe was checked by {seen[0]}, not {wanted}. Set authserv_id: {seen[0]}"
        return Finding("FAIL", "authserv_id", text)
    text = (
        "The probe has no Authentication-Results, as is usual within one provider. "
        f"Check that the header begins with {wanted} in a mail from elsewhere."
    )
    return Finding("note", "authserv_id", text)
