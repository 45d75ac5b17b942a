"""One logged-in IMAP connection, and the commands that imap-tools does not make safely."""

import imaplib
import re
import selectors
import socket
import ssl
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import imap_tools
from imap_tools.errors import (
    ImapToolsError,
    MailboxTaggedResponseError,
    UnexpectedCommandStatusError,
)
from imap_tools.utils import encode_folder

from pbem.errors import TryLater
from pbem.mail.transport.base import GLANCE
from pbem.mail.transport.connection import Endpoint
from pbem.settings import ImapAccount
from pbem.text import times

# imaplib raises ValueError on a reply that it cannot decode.
FAILURES = (ImapToolsError, imaplib.IMAP4.error, OSError, ValueError)
_UID = re.compile(rb"\bUID (\d+)")
_SIZE = re.compile(rb"RFC822\.SIZE (\d+)")
_DATE = re.compile(rb'INTERNALDATE " ?(\d+)-(\w{3})-(\d{4}) ([\d:]{8} [-+]\d{4})"')
_MONTHS = b"janfebmaraprmayjunjulaugsepoctnovdec"
_NAMESPACE = re.compile(rb'\(\("([^"]*)" (?:"\\?(.)"|NIL)')


class Refused(Exception):
    """The server said no to a command, and the connection is still good."""


class Details(NamedTuple):
    size: int
    arrived: float


class Session:
    def __init__(self, account: ImapAccount, endpoint: Endpoint) -> None:
        self._account = account
        self._box = _connect(account, endpoint)
        self._client: imaplib.IMAP4 = self._box.client
        self._validity: object = None
        try:
            self._client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._log_in(endpoint)
            self._select(endpoint)
        except BaseException:
            self.abort()
            raise

    def _log_in(self, endpoint: Endpoint) -> None:
        user, secret = self._account.user or "", endpoint.secret()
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

    def _select(self, endpoint: Endpoint) -> None:
        try:
            self._box.folder.set(self._full_name(self._account.folder))
        except ImapToolsError as error:
            words = endpoint.quote(words_of(error))
            cause = f'the folder "{self._account.folder}" cannot be opened ({words}). Check folder.'
            raise TryLater(endpoint.say(cause)) from None

    @property
    def validity(self) -> object:
        """UIDs mean nothing once this has changed."""
        if announced := self._client.untagged_responses.pop("UIDVALIDITY", None):
            self._validity = announced[-1]
        return self._validity

    @cached_property
    def capabilities(self) -> list[bytes]:
        """Those from before the login, which imap-tools goes by, usually lack MOVE."""
        return b" ".join(_lines(self._client.capability())).upper().split()

    @cached_property
    def _namespace(self) -> tuple[str, str]:
        if b"NAMESPACE" in self.capabilities and (
            found := _NAMESPACE.match(b"".join(_lines(self._client.namespace())))
        ):
            return found[1].decode(), (found[2] or b"/").decode()
        return "", "/"

    def _full_name(self, folder: str) -> str:
        if folder.upper() == "INBOX":
            return "INBOX"
        prefix, separator = self._namespace
        name = folder.replace("/", separator)
        return name if name.upper().startswith(prefix.upper()) else prefix + name

    def search(self, *criteria: str) -> list[int]:
        _checked(self._client.noop())  # Without it, a held connection may not see new mail.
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

    def bodies(self, uids: Sequence[int], section: str = "") -> dict[int, bytes]:
        items = _checked(self._client.uid("FETCH", _set(uids), f"(BODY.PEEK[{section}])"))
        found = {}
        for item, rest in zip(items, [*items[1:], b""], strict=True):
            if isinstance(item, tuple):  # The UID may come before the text or after it.
                around = item[0] + (rest if isinstance(rest, bytes) else b"")
                if uid := _UID.search(around):
                    found[int(uid[1])] = item[1]
        return found

    def move(self, uids: Sequence[int]) -> None:
        folder = self._full_name(self._account.processed)
        command = "MOVE" if b"MOVE" in self.capabilities else "COPY"
        arguments = (command, _set(uids), encode_folder(folder).decode())
        if self._client.uid(*arguments)[0] != "OK":
            with suppress(ImapToolsError):  # Not every server says TRYCREATE, so just try.
                self._box.folder.create(folder)
            _checked(self._client.uid(*arguments))
        if command == "COPY":
            self._delete(uids)

    def _delete(self, uids: Sequence[int]) -> None:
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
        """News that came in one packet with the go-ahead no longer shows on the socket."""
        timeout = self._client.sock.gettimeout()
        self._client.sock.setblocking(False)
        try:
            return bool(self._client.file.peek(1))  # type: ignore[union-attr]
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
        with suppress(*FAILURES):
            self._client.shutdown()


def _connect(account: ImapAccount, endpoint: Endpoint) -> imap_tools.BaseMailBox:
    """imap-tools verifies no certificate and has no timeout unless it is given them."""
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


def _set(uids: Sequence[int]) -> str:
    return ",".join(map(str, uids))


def _arrival(line: bytes) -> float:
    if found := _DATE.search(line):
        month = _MONTHS.find(found[2].lower()) // 3 + 1  # strptime's names follow the locale.
        with suppress(ValueError):
            day = f"{int(found[3]):04}-{month:02}-{int(found[1]):02}"
            return datetime.fromisoformat(f"{day}T{found[4].decode().replace(' ', '')}").timestamp()
    return time.time()
