"""Hold an IMAP connection, renew it when it dies, and read folders through it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pbem.errors import TryLater
from pbem.mail.transport.base import BATCH_MAILS, LoginRefused
from pbem.mail.transport.connection import NOT_CONNECTED, Endpoint
from pbem.mail.transport.imap_session import FAILURES, Moved, Refused, Session, words_of
from pbem.settings import ImapAccount

_MOST_STALLS = 3
_MOST_DROPS = 10

T = TypeVar("T")


class CommandFailed(TryLater):
    """A command failed after a good login, so the trouble may lie with one mail or folder."""

    def __init__(self, message: str, error: Exception) -> None:
        super().__init__(message)
        self.error = error


class FolderTrouble(TryLater):
    """One folder cannot be worked through, though others may."""


class Renumbered(FolderTrouble):
    """UIDVALIDITY changed, so the UIDs in hand may now name mail that was never fetched."""


class Link:
    def __init__(self, account: ImapAccount) -> None:
        self.account = account
        self.endpoint = Endpoint("imap", account)
        self.was_refused = False  # Whether the last login was.
        self._session: Session | None = None

    def run(self, action: Callable[[Session], T]) -> T:
        """Run on the held connection, and once more on a new one if that has died."""
        was_held, self.was_refused = self._session is not None, False
        try:
            self._session = self._session or Session(self.account, self.endpoint)
        except LoginRefused:
            self.was_refused = True
            raise
        except (Refused, *FAILURES) as error:
            self.check_login(error)
            raise self.endpoint.unreachable(error) from None
        try:
            return action(self._session)
        except Refused as error:
            self.check_login(error)
            raise self._failed("the server refused a command", error) from None
        except FAILURES as error:
            self._session.abort()
            self._session = None
            if not was_held:
                self.check_login(error)
                raise self._failed("the connection broke or stalled", error) from None
        return self.run(action)

    def check_login(self, error: Exception) -> None:
        """Raise `LoginRefused` for Exchange, which takes a wrong token and fails what follows."""
        if NOT_CONNECTED in self.words(error).lower():
            self.close()
            self.was_refused = True
            raise self.endpoint.login_refused(words_of(error)) from None

    def words(self, error: Exception) -> str:
        return self.endpoint.quote(words_of(error))

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def _failed(self, cause: str, error: Exception) -> CommandFailed:
        message = (
            f"{cause} ({self.words(error)}). If this lasts, check the server or raise timeout."
        )
        return CommandFailed(self.endpoint.say(message), error)


class Folder:
    """One folder, opened whenever it is used. `key` is the setting that names it."""

    def __init__(self, link: Link, name: str, key: str, is_full_name: bool = False) -> None:
        self._link, self._key, self._is_full_name = link, key, is_full_name
        self.name = name
        self.validity = ""  # Of the UIDs that `begin` gave.

    def begin(self, *criteria: str) -> list[int]:
        """Search for the UIDs to work on. If they are renumbered later, `Renumbered` is raised."""
        uids, self.validity = self.run(lambda s: (s.search(*criteria), s.validity))
        return uids

    def begin_at(self, first: int, validity: str) -> tuple[list[int], int]:
        """Return the undeleted UIDs from `first` on, and `first`, which is 1 after renumbering."""
        uids = self.begin(*undeleted_from(first))
        if self.validity != validity and first > 1:
            return self.begin("UNDELETED"), 1
        return [uid for uid in uids if uid >= first], first

    def undeleted(self) -> list[int]:
        return self.run(lambda session: session.search("UNDELETED"))

    def run(self, action: Callable[[Session], T]) -> T:
        def opened(session: Session) -> T:
            name = self.name if self._is_full_name else session.full_name(self.name)
            if session.opened != name:
                try:
                    session.open(name)
                except Refused as error:
                    self._link.check_login(error)
                    cause = (
                        f'the folder "{self.name}" cannot be opened ({self._link.words(error)}).'
                    )
                    raise self.trouble(f"{cause} Check {self._key}.") from None
            return action(session)

        return self._link.run(opened)

    def run_numbered(self, action: Callable[[Session], T]) -> T:
        def checked(session: Session) -> T:
            if session.validity != self.validity:
                raise self.renumbered()
            return action(session)

        return self.run(checked)

    def fetch(
        self, fetch: Callable[[Session, Sequence[int]], dict[int, T]], uids: list[int]
    ) -> dict[int, T]:
        """Fetch the mails together, or one by one if a damaged mail fails the whole command."""
        if len(uids) > 1:
            with suppress(CommandFailed):
                return self.run_numbered(lambda session: fetch(session, uids))
        found: dict[int, T] = {}
        failures: list[Exception] = []
        for uid in uids:
            try:
                found |= self.run_numbered(partial(_alone, fetch, uid))
                failures.clear()
            except CommandFailed as failure:
                failures.append(failure.error)
                # So many in a row are the server's fault, and each costs a login or a timeout.
                if (
                    sum(isinstance(each, TimeoutError) for each in failures) >= _MOST_STALLS
                    or sum(isinstance(each, FAILURES) for each in failures) >= _MOST_DROPS
                ):
                    raise
        return found

    def move(self, uids: list[int], target: str) -> dict[int, Moved]:
        return self.run_numbered(lambda session: session.move(uids, target))

    def trouble(self, cause: str) -> FolderTrouble:
        return FolderTrouble(self._link.endpoint.say(cause))

    def unfetched(self, uids: set[int]) -> FolderTrouble:
        return self.trouble(
            f"{len(uids)} mail(s) could not be fetched, the first with UID {min(uids)}. "
            f"If this lasts, move them out of {self.name} with a mail program."
        )

    def renumbered(self) -> Renumbered:
        cause = f'the UIDVALIDITY of "{self.name}" keeps changing. Ask the provider to repair it.'
        return Renumbered(self._link.endpoint.say(cause))


def undeleted_from(first: int) -> list[str]:
    """Return search criteria from `first` on. They also match the last UID if that is lower."""
    return ["UNDELETED", "UID", f"{first}:*"] if first > 1 else ["UNDELETED"]


def in_chunks(uids: list[int]) -> Iterator[list[int]]:
    return (uids[first : first + BATCH_MAILS] for first in range(0, len(uids), BATCH_MAILS))


def _alone(fetch: Callable[[Session, Sequence[int]], T], uid: int, session: Session) -> T:
    return fetch(session, [uid])
