"""One logged-in IMAP connection, and the commands that imap-tools does not make safely."""

import imaplib
import re
import selectors
import socket
import ssl
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from typing import NamedTuple

import imap_tools
from imap_tools.errors import (
    ImapToolsError,
    MailboxTaggedResponseError,
    UnexpectedCommandStatusError,
)
from imap_tools.imap_utf7 import utf7_decode
from imap_tools.utils import encode_folder

from pbem import __version__
from pbem.mail.transport.base import GLANCE, LONGEST_HEAD
from pbem.mail.transport.connection import Endpoint
from pbem.settings import ImapAccount
from pbem.text import times

# imaplib raises ValueError on a reply that it cannot decode.
FAILURES = (ImapToolsError, imaplib.IMAP4.error, OSError, ValueError)
_UID = re.compile(rb"\bUID (\d+)")
_SIZE = re.compile(rb"RFC822\.SIZE (\d+)")
_DATE = re.compile(rb'INTERNALDATE "([^"]+)"')
_EMPTY = re.compile(rb'BODY\[\w*\](?:<0>)? ""')
_LISTED = re.compile(rb'\(([^)]*)\) (?:"\\?(.)"|NIL) (?:"((?:[^"\\]|\\.)*)"|(\S+))')
_STATUS = re.compile(rb"\b(UIDVALIDITY|UIDNEXT) (\d+)")
_COPIED = re.compile(rb"(\d+) ([\d:,]+) ([\d:,]+)")
_LONGEST_LINE = 2**23
_NAMESPACE = re.compile(rb'\(\("([^"]*)" (?:"\\?(.)"|NIL)')


class Refused(Exception):
    """The server said no to a command, and the connection is still good."""


class Details(NamedTuple):
    size: int
    arrived: float


class Moved(NamedTuple):
    """Where a mail is in the folder that it was moved to."""

    validity: str
    uid: int


class Listed(NamedTuple):
    name: str
    separator: str
    flags: list[str]  # In lower case.


class Session:
    def __init__(self, account: ImapAccount, endpoint: Endpoint) -> None:
        self._account = account
        self._box = _connect(account, endpoint)
        self._client: imaplib.IMAP4 = self._box.client
        self._validity = ""
        self._just_opened = False
        self.opened: str | None = None
        # IDLE must know what is buffered, and imaplib's own buffer differs between Pythons.
        # It lets `read` and `readline` be overridden.
        self._reader = self._client.sock.makefile("rb")
        vars(self._client).update(read=self._reader.read, readline=self._read_line)
        try:
            self._client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._log_in(endpoint)
            self._identify()
        except BaseException:
            self.abort()
            raise

    def _read_line(self) -> bytes:
        if len(line := self._reader.readline(_LONGEST_LINE)) == _LONGEST_LINE:
            raise imaplib.IMAP4.error("a reply is too long")
        return line

    def _log_in(self, endpoint: Endpoint) -> None:
        user, secret = self._account.user or "", endpoint.secret()
        self._client.untagged_responses.clear()
        try:
            if self._account.token_command:
                self._box.xoauth2(user, secret, None)
            elif (user + secret).isascii() and (user + secret).isprintable():
                self._box.login(user, secret, None)
            else:
                self._box.login_utf8(user, secret, None)
        except imaplib.IMAP4.abort:
            raise
        except (ImapToolsError, imaplib.IMAP4.error) as error:
            raise endpoint.login_refused(words_of(error)) from None

    def _identify(self) -> None:
        """Some servers open no folder for a client that has not named itself (RFC 2971)."""
        if b"ID" in self.capabilities:
            try:
                self._client.xatom("ID", f'("name" "pbem" "version" "{__version__}")')
            except imaplib.IMAP4.abort:
                raise
            except imaplib.IMAP4.error:
                pass

    def open(self, full_name: str) -> None:
        """Select a folder. Leaving the last one this way purges nothing."""
        self.opened, self._validity = None, ""
        _checked(self._client.select(_encoded(full_name)))
        self.opened, self._just_opened = full_name, True

    @property
    def validity(self) -> str:
        """The open folder's UIDVALIDITY. Once it changes, earlier UIDs mean nothing."""
        if announced := self._client.untagged_responses.pop("UIDVALIDITY", None):
            self._validity = b"".join(_lines(("OK", announced[-1:]))).decode()
        return self._validity

    @cached_property
    def capabilities(self) -> list[bytes]:
        """The capabilities after login. imap-tools keeps the earlier ones, which lack MOVE."""
        with_login = self._client.untagged_responses.pop("CAPABILITY", None)
        reply = ("OK", with_login) if with_login else self._client.capability()
        return b" ".join(_lines(reply)).upper().split()

    @cached_property
    def _namespace(self) -> tuple[str, str]:
        if b"NAMESPACE" in self.capabilities and (
            found := _NAMESPACE.match(b"".join(_lines(self._client.namespace())))
        ):
            return found[1].decode(), (found[2] or b"/").decode()
        return "", "/"

    def full_name(self, folder: str) -> str:
        if folder.upper() == "INBOX":
            return "INBOX"
        prefix, separator = self._namespace
        name = folder.replace("/", separator)
        return name if name.upper().startswith(prefix.upper()) else prefix + name

    def folders(self) -> list[Listed]:
        """Return every folder that can be opened."""
        extended = {b"SPECIAL-USE", b"LIST-EXTENDED"} <= set(self.capabilities)
        uses = ["RETURN (SPECIAL-USE)"] if extended else []
        _checked(self._client.xatom("LIST", '""', '"*"', *uses))
        found = []
        for item in self._client.untagged_responses.pop("LIST", []):
            line, literal = item if isinstance(item, tuple) else (item, b"")
            if listed := _LISTED.match(line):
                name = literal or listed[4] or re.sub(rb"\\(.)", rb"\1", listed[3])
                flags = listed[1].decode().lower().split()
                if not {r"\noselect", r"\nonexistent"}.intersection(flags):
                    with suppress(ValueError):
                        found.append(Listed(utf7_decode(name), (listed[2] or b"").decode(), flags))
        return found

    def next_uid(self, full_name: str) -> list[str]:
        """Return a folder's UIDVALIDITY and UIDNEXT, or [] if STATUS cannot tell them."""
        if full_name == self.opened:  # STATUS may be stale for the open folder.
            return []
        state, lines = self._client.status(_encoded(full_name), "(UIDVALIDITY UIDNEXT)")
        told = dict(_STATUS.findall(b" ".join(_lines(("OK", lines))))) if state == "OK" else {}
        return [told[b"UIDVALIDITY"].decode(), told[b"UIDNEXT"].decode()] if len(told) == 2 else []

    def search(self, *criteria: str) -> list[int]:
        if not self._just_opened:  # Without it, a held connection may not see new mail.
            _checked(self._client.noop())
        self._just_opened = False
        # imaplib keeps every unasked-for response for as long as the connection lasts.
        responses = self._client.untagged_responses
        for name in responses.keys() - {"UIDVALIDITY"}:
            del responses[name]
        found = b" ".join(_lines(self._client.uid("SEARCH", *criteria)))
        return sorted({int(word) for word in found.split() if word.isdigit()})

    def details(self, uids: Sequence[int]) -> dict[int, Details]:
        found = {}
        for line in _lines(self._client.uid("FETCH", _set(uids), "(RFC822.SIZE INTERNALDATE)")):
            # Another client's change of flags comes as a FETCH response too.
            if (uid := _UID.search(line)) and (size := _SIZE.search(line)):
                found[int(uid[1])] = Details(int(size[1]), _arrival(line))
        return found

    def arrivals(self, uids: Sequence[int]) -> dict[int, float]:
        """Fetch only the times of arrival, which works even for a damaged mail."""
        lines = _lines(self._client.uid("FETCH", _set(uids), "(INTERNALDATE)"))
        dated = (line for line in lines if b"INTERNALDATE" in line)
        return {int(uid[1]): _arrival(line) for line in dated if (uid := _UID.search(line))}

    def heads(self, uids: Sequence[int]) -> dict[int, bytes]:
        """Fetch the headers, cut short, since junk can be headers from end to end."""
        return self.bodies(uids, f"[HEADER]<0.{LONGEST_HEAD}>")

    def bodies(self, uids: Sequence[int], section: str = "[]") -> dict[int, bytes]:
        items = _checked(self._client.uid("FETCH", _set(uids), f"(BODY.PEEK{section})"))
        found = {}
        for item, rest in zip(items, [*items[1:], b""], strict=True):
            if isinstance(item, tuple):  # The UID may come before the text or after it.
                around = item[0] + (rest if isinstance(rest, bytes) else b"")
                if uid := _UID.search(around):
                    found[int(uid[1])] = item[1]
            elif isinstance(item, bytes) and _EMPTY.search(item) and (uid := _UID.search(item)):
                found[int(uid[1])] = b""
        return found

    def move(self, uids: Sequence[int], target: str) -> dict[int, Moved]:
        """Move mails to a folder, and return the new place of each for which that is certain."""
        folder = self.full_name(target)
        command = "MOVE" if b"MOVE" in self.capabilities else "COPY"
        try:
            moved = self._transfer(command, uids, folder)
        except Refused:
            with suppress(ImapToolsError):  # Not every server says TRYCREATE, so just try.
                self._box.folder.create(folder)
            moved = self._transfer(command, uids, folder)
        if command == "COPY":
            self.delete(uids)
        return moved

    def _transfer(self, command: str, uids: Sequence[int], folder: str) -> dict[int, Moved]:
        """Move or copy mails. Their new UIDs come from UIDPLUS, or are counted from UIDNEXT."""
        is_told = b"UIDPLUS" in self.capabilities
        before = [] if is_told else self.next_uid(folder)
        self._client.untagged_responses.pop("COPYUID", None)
        _checked(self._client.uid(command, _set(uids), _encoded(folder)))
        if is_told:
            told = _lines(("OK", self._client.untagged_responses.pop("COPYUID", [])))
            return {
                old: Moved(found[1].decode(), new)
                for found in filter(None, map(_COPIED.match, told))
                for old, new, _ in zip(_members(found[2]), _members(found[3]), uids, strict=False)
            }
        if before and self.next_uid(folder) == [before[0], str(int(before[1]) + len(uids))]:
            numbered = enumerate(sorted(uids), int(before[1]))
            return {old: Moved(before[0], new) for new, old in numbered}
        return {}

    def delete(self, uids: Sequence[int]) -> None:
        _checked(self._client.uid("STORE", _set(uids), "+FLAGS.SILENT", r"(\Deleted)"))
        if b"UIDPLUS" in self.capabilities:
            _checked(self._client.uid("EXPUNGE", _set(uids)))
        elif set(self.search("DELETED")) <= set(uids):  # EXPUNGE purges others' deleted mail too.
            _checked(self._client.expunge())

    def idle(self, deadline: float, interrupted: Callable[[], bool]) -> None:
        """Wait for the server to say anything at all. Call it straight after `search`."""
        if "EXISTS" in self._client.untagged_responses:
            return
        # imap-tools raises if news comes ahead of the server's go-ahead.
        with suppress(MailboxTaggedResponseError), selectors.DefaultSelector() as selector:
            selector.register(self._client.sock, selectors.EVENT_READ)
            self._box.idle.start()  # type: ignore[no-untyped-call]
            while (left := deadline - time.monotonic()) > 0 and not interrupted():
                if self._has_buffered() or selector.select(min(left, GLANCE)):
                    break
        self._box.idle.stop()  # type: ignore[no-untyped-call]

    def _has_buffered(self) -> bool:
        """Whether a reply has been read ahead into the buffer, where `select` cannot see it."""
        timeout = self._client.sock.gettimeout()
        self._client.sock.setblocking(False)
        try:
            return bool(self._reader.peek(1))
        except (ssl.SSLWantReadError, BlockingIOError):
            return False
        finally:
            self._client.sock.settimeout(timeout)

    def close(self) -> None:
        """Log out without CLOSE, which would purge deleted mail."""
        with suppress(*FAILURES):
            self._client.sock.settimeout(1)
            self._box.logout()
        self.abort()

    def abort(self) -> None:
        self._reader.close()
        with suppress(*FAILURES):
            self._client.shutdown()


def _connect(account: ImapAccount, endpoint: Endpoint) -> imap_tools.BaseMailBox:
    """Connect with a TLS context and a timeout, neither of which imap-tools has by default."""
    host, port, timeout = account.host, account.port or 993, times.seconds(account.timeout)
    try:
        if account.security == "none":
            return imap_tools.MailBoxUnencrypted(host, port, timeout)
        kind = imap_tools.MailBoxStartTls if account.security == "starttls" else imap_tools.MailBox
        return kind(host, port, timeout, ssl_context=endpoint.tls_context())
    except FAILURES as error:
        if "TLS not supported" in str(error):
            raise endpoint.no_starttls() from None
        raise endpoint.unreachable(error) from None


def words_of(error: BaseException) -> object:
    if isinstance(error, UnexpectedCommandStatusError):
        said = error.command_result[1]
        return said[-1] if isinstance(said, list) and said else said
    return error.args[0] if len(error.args) == 1 else error


def _checked(reply: tuple[str, Sequence[object]]) -> Sequence[object]:
    if reply[0] != "OK":
        raise Refused(reply[1][-1])
    return reply[1]


def _lines(reply: tuple[str, Sequence[object]]) -> list[bytes]:
    return [item for item in _checked(reply) if isinstance(item, bytes)]


def _encoded(folder: str) -> str:
    return encode_folder(folder).decode()


def _set(uids: Sequence[int]) -> str:
    return ",".join(map(str, uids))


def _members(uid_set: bytes) -> Iterator[int]:
    for part in uid_set.split(b","):
        ends = [int(end) for end in part.split(b":")]
        yield from range(min(ends), max(ends) + 1)


def _arrival(line: bytes) -> float:
    """Return the INTERNALDATE in a FETCH response, or the present if it cannot be read."""
    if (found := _DATE.search(line)) and (date := parsedate_tz(found[1].decode("latin-1"))):
        with suppress(ValueError, OverflowError):
            return float(mktime_tz(date))
    return time.time()
