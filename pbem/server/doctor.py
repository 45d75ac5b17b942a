"""Checking a set-up, and naming the fix for each failure."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.commands.gm.health import broken_parts
from pbem.errors import PbemError
from pbem.mail.compose import Draft, compose
from pbem.mail.read.incoming import read_mail
from pbem.mail.transport.base import Deferred, Outbox, Rejected
from pbem.mail.transport.choice import open_outbox
from pbem.server.server import Server


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    topic: str
    text: str


def examine(server: Server, config: Path, patience: float) -> Iterator[Finding]:
    settings = server.settings
    yield Finding("ok", "settings", str(config))
    has_password = any(a and a.password for a in (settings.imap, settings.smtp))
    if has_password and config.stat().st_mode & 0o077:
        yield Finding("FAIL", "settings", f"Others can read the password. Run: chmod 600 {config}")
    if not settings.gms:
        yield Finding("note", "settings", "gms is empty, so nobody is mailed about problems.")
    faults = broken_parts(server)
    yield from (Finding("FAIL", "templates and rulesets", fault) for fault in faults)
    if not faults:
        yield Finding("ok", "templates and rulesets", "all load")
    for key in ("games_dir", "data_dir"):
        try:
            tempfile.TemporaryFile(dir=getattr(settings, key)).close()
            yield Finding("ok", key, getattr(settings, key))
        except OSError as error:
            yield Finding("FAIL", key, f"{error}. Let this user write there, or change {key}.")
    # The lock keeps a running server from moving the probes away before they are seen.
    with server.store.mail_lock(None), closing(open_outbox(settings)) as outbox:
        logins = list(_logins(server, outbox))
        yield from logins
        if all(finding.verdict != "FAIL" for finding in logins):
            yield from _probe(server, outbox, patience)


def _logins(server: Server, outbox: Outbox) -> Iterator[Finding]:
    settings = server.settings
    for side, account, connect in (
        ("imap", settings.imap, server.inbox.waiting),
        ("smtp", settings.smtp, outbox.connect),
    ):
        try:
            waiting = connect()
        except PbemError as error:
            yield Finding("FAIL", side, str(error))
            continue
        if account is None:
            yield Finding("ok", side, f"not set, so mail is local, in {settings.maildir}")
        elif account.security == "none":
            yield Finding(
                "note", side, f"{account} works, without TLS. Use that only on this host."
            )
        else:
            yield Finding("ok", side, f"{account} works, with a verified certificate")
        if waiting:
            text = (
                f"{waiting} waiting. The next pass reads and moves all: use a mailbox of its own."
            )
            yield Finding("note", "mail in the inbox", text)


def _probe(server: Server, outbox: Outbox, patience: float) -> Iterator[Finding]:
    settings, tag = server.settings, f"probe{os.urandom(5).hex()}"
    local, _, domain = settings.address.rpartition("@")
    try:
        plain = _round_trip(server, outbox, settings.address, f"{tag}a", patience)
        tagged = plain and _round_trip(
            server, outbox, f"{local}+{tag}@{domain}", f"{tag}b", patience
        )
    except PbemError as error:
        yield Finding("FAIL", "probe", str(error))
        return
    if not plain:
        if (settings.imap is None) != (settings.smtp is None) and not settings.inbox:
            yield Finding(
                "note", "probe", "One side is local, so a mail to ourselves cannot return."
            )
            return
        text = (
            f"A mail to {settings.address} did not reach the inbox in {patience:.0f} s. Check "
            "that address belongs to this mailbox, and that no filter or spam folder takes it."
        )
        yield Finding("FAIL", "probe", text)
        return
    yield Finding("ok", "probe", "a mail to ourselves arrived")
    if tagged and tag in read_mail(tagged, settings.address).tags:
        yield Finding("ok", "plus-addressing", "works")
    elif settings.plus_addressing:
        yield Finding("FAIL", "plus-addressing", "does not work here. Set plus_addressing: false.")
    else:
        yield Finding("ok", "plus-addressing", "not used; tokens travel in the subject")
    if read_mail(plain, settings.address).message_id == f"<{tag}a@{domain}>":
        yield Finding("ok", "Message-ID", "survives")
    else:
        text = "The provider replaces it. Play works, but bounces cannot be matched to players."
        yield Finding("note", "Message-ID", text)


def _round_trip(server: Server, outbox: Outbox, to: str, tag: str, patience: float) -> bytes | None:
    address = server.settings.address
    draft = Draft(
        sender_name=server.settings.name,
        sender=address,
        recipient=to,
        reply_to=address,
        unsubscribe=f"mailto:{address}?subject=stop",
        subject=f"pbem doctor {tag}",
        message_id=f"<{tag}@{address.rpartition('@')[2]}>",
        references=[],
        is_answer=False,
        date=server.clock(),
        text="This mail tests the mailbox. The server will ignore it.\n",
    )
    try:
        outbox.send(to, compose(draft))
    except (Rejected, Deferred):
        return None
    end = time.monotonic() + patience
    while (found := server.inbox.peek("Subject", tag)) is None and time.monotonic() < end:
        time.sleep(0.5)
    return found
