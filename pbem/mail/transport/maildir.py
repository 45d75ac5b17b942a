"""Use local Maildirs in place of mail servers, with one folder for each address."""

import hashlib
import os
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pbem.disk import flush_to_drive, sync
from pbem.errors import TryLater
from pbem.mail.transport.base import (
    LONGEST_HEAD,
    RECENT_MAILS,
    Census,
    Cutoff,
    Fetched,
    Filed,
    OnFiled,
    filed_at,
    has_header,
    in_batches,
    sleep_until,
)
from pbem.mail.transport.junk import Bookmarks, is_junk_name
from pbem.settings import Settings

_UNSAFE = re.compile(rb"[^a-z0-9@+_.'=-]|^\.")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LONGEST_NAME = 200
_PROCESSED = ".Processed"
_COARSEST_TIME = 2  # Seconds. Two changes to a folder this close may give it the same time.
_last_stamp = 0


def mailbox_of(settings: Settings, address: str) -> Path:
    """Return the address's folder, which is always directly under `settings.maildir`."""
    address = address.strip().lower()
    local, _, domain = settings.address.rpartition("@")
    if address.startswith(f"{local}+") and address.endswith(f"@{domain}"):
        address = settings.address
    name = _UNSAFE.sub(lambda char: b"%%%02x" % char[0][0], address.encode(errors="replace"))
    if not 0 < len(name) <= _LONGEST_NAME:
        name = name[:100] + b"%" + hashlib.sha256(name).hexdigest()[:32].encode()
    return Path(settings.maildir or f"{settings.data_dir}/mail") / name.decode()


def deliver(folder: Path, message: bytes) -> None:
    """Store the mail durably, under a name that sorts after those delivered before it."""
    _create(folder)
    draft = folder / "tmp" / _unique_name()
    try:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(message)
            file.flush()
            flush_to_drive(file.fileno())
        draft.rename(folder / "new" / draft.name)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    sync(folder / "new")


def _unique_name() -> str:
    global _last_stamp
    _last_stamp = max(_last_stamp + 1, time.time_ns() // 1000)  # The clock may stand or go back.
    seconds, micros = divmod(_last_stamp, 1_000_000)
    return f"{seconds:010}.M{micros:06}P{os.getpid()}R{os.urandom(4).hex()}.pbem"


def _create(folder: Path) -> None:
    if not all((folder / name).is_dir() for name in ("tmp", "new", "cur")):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for name in ("tmp", "new", "cur"):
            (folder / name).mkdir(0o700, exist_ok=True)
        sync(folder)
        sync(folder.parent)


def _trouble(folder: Path, error: OSError) -> TryLater:
    return TryLater(f"maildir {folder}: {error}. Check its permissions and the free space.")


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _trouble(folder, error) from None


class _Entry(NamedTuple):
    arrived: float
    name: str
    size: int
    path: Path


class MaildirInbox:
    def __init__(self, settings: Settings) -> None:
        self._folder = Path(settings.inbox or mailbox_of(settings, settings.address))
        self._settings = settings
        self._left: set[str] = set()  # Left behind by the last pass, and no reason to wake.

    def batches(self, cutoff: Cutoff, on_filed: OnFiled) -> Iterator[list[Fetched]]:
        waiting = self._waiting(cutoff)
        errors: list[OSError] = []

        @contextmanager
        def sparing_the_rest(entry: _Entry) -> Iterator[None]:
            try:
                yield
            except OSError as error:
                if os.path.lexists(entry.path):  # Otherwise a mail reader has taken it.
                    self._left.add(_lasting(entry.name))
                    errors.append(error)

        for batch in in_batches(((e, e.size) for e in waiting), self._settings):
            mails = {}
            for entry, too_big in batch.items():
                with sparing_the_rest(entry):
                    raw = _head(entry.path) if too_big else entry.path.read_bytes()
                    mails[entry] = Fetched(raw, entry.arrived, too_big)
            if mails:
                yield list(mails.values())
            filed = []
            for entry, mail in mails.items():
                with sparing_the_rest(entry):
                    filed.append(filed_at(_move(entry.path, self._folder / _PROCESSED), mail.raw))
            on_filed(filed)
        if errors:
            raise _trouble(self._folder, errors[0])

    def _waiting(self, cutoff: Cutoff) -> list[_Entry]:
        """Return all but the old mail. A bookmark holds the cutoff and the old mails' names."""
        files, key, waiting = _files(self._folder), f"{self._folder} old", []
        with Bookmarks(self._settings) as bookmarks:
            mark = bookmarks.get(key)
            known = set(mark[1:] if mark[:1] == [str(cutoff.time)] else ())
            old = known.intersection(_lasting(file.name) for file in files)
            for entry in _entries(file for file in files if _lasting(file.name) not in old):
                if _is_old(entry, cutoff):
                    old.add(_lasting(entry.name))
                else:
                    waiting.append(entry)
            if old != known:
                bookmarks.set(key, [str(cutoff.time), *sorted(old)])
        self._left = old
        return waiting

    def rescue(self, is_ours: Callable[[bytes], bool]) -> int:
        if not (folders := self.junk_folders()):
            return 0
        rescued, failures = 0, []
        with Bookmarks(self._settings) as bookmarks:
            for folder in (self._folder / name for name in folders):
                known, spam = set(bookmarks.get(str(folder))), []
                try:
                    files = _files(folder)
                except TryLater as failure:
                    failures.append(failure)
                    continue
                for file in files:
                    name = _lasting(file.name)
                    try:
                        if name in known or not is_ours(_head(Path(file))):
                            spam.append(name)
                        else:
                            _move(Path(file), self._folder)
                            rescued += 1
                    except OSError as error:
                        if os.path.lexists(file):
                            failures.append(_trouble(folder, error))
                bookmarks.set(str(folder), sorted(spam))
        if failures:
            raise failures[0]
        return rescued

    def junk_folders(self) -> list[str]:
        with _explained(self._folder), suppress(FileNotFoundError):
            names = (path.name for path in self._folder.iterdir())
            return sorted(name for name in names if name[0] == "." and is_junk_name(name[1:]))
        return []

    def clear_processed(self, filed: list[Filed]) -> None:
        """Delete the filed mails. Two files of one name both stay, as either may be a copy."""
        folder, proofs = self._folder / _PROCESSED, set(filed)
        files = _files(folder) if filed else []
        uses, places = Counter(_lasting(f.name) for f in files), {each.place for each in filed}
        for file in files:
            if (name := _lasting(file.name)) in places and uses[name] == 1:
                with _explained(folder), suppress(FileNotFoundError):
                    if filed_at(name, _head(Path(file))) in proofs:
                        Path(file).unlink()

    def wait(self, seconds: float, interrupted: Callable[[], bool]) -> None:
        listed = None  # When the folder had last changed, as of the last time that it was listed.

        def has_news() -> bool:
            nonlocal listed
            with suppress(TryLater):
                changed = _last_change(self._folder)
                if changed != listed or abs(time.time() - changed) < _COARSEST_TIME:
                    listed = changed
                    return any(_lasting(f.name) not in self._left for f in _files(self._folder))
            return False

        sleep_until(time.monotonic() + seconds, lambda: interrupted() or has_news())

    def peek(self, header: str, value: str, junk_folder: str | None = None) -> bytes | None:
        entries = _entries(_files(self._folder / (junk_folder or "")))
        for entry in reversed(entries[-RECENT_MAILS:]):
            with suppress(OSError):
                if has_header(head := _head(entry.path), header, value):
                    return head
        return None

    def put_away(self, header: str, value: str) -> list[Filed]:
        filed = []
        for entry in _entries(_files(self._folder))[-RECENT_MAILS:]:
            with _explained(self._folder):
                if has_header(head := _head(entry.path), header, value):
                    filed.append(filed_at(_move(entry.path, self._folder / _PROCESSED), head))
        return filed

    def census(self, cutoff: Cutoff) -> Census:
        waiting = self._waiting(cutoff)
        return Census(len(waiting), len(self._left))

    def close(self) -> None:
        """Nothing is held open."""


def _files(maildir: Path) -> list[os.DirEntry[str]]:
    found = []
    for name in ("new", "cur"):
        with _explained(maildir), suppress(FileNotFoundError), os.scandir(maildir / name) as files:
            found += [file for file in files if file.is_file() and not file.name.startswith(".")]
    return found


def _last_change(maildir: Path) -> float:
    """Return when the Maildir last changed, by its ctime, which no program can put back."""
    changes = [0.0]
    for name in ("new", "cur"):
        with _explained(maildir), suppress(FileNotFoundError):
            changes.append((maildir / name).stat().st_ctime)
    return max(changes)


def _lasting(name: str) -> str:
    """Return a file's name without its flags, which a mail reader may change."""
    return name.partition(":")[0]


def _entries(files: Iterable[os.DirEntry[str]]) -> list[_Entry]:
    entries = []
    for file in files:
        with _explained(Path(file).parent), suppress(FileNotFoundError):
            stat = file.stat()
            entries.append(_Entry(stat.st_mtime, file.name, stat.st_size, Path(file)))
    return sorted(entries)


def _is_old(entry: _Entry, cutoff: Cutoff) -> bool:
    """Whether a mail is old. An early one that cannot be read counts, and holds up nothing."""
    with suppress(OSError):
        return entry.arrived < cutoff.time and not cutoff.is_ours(_head(entry.path), entry.arrived)
    return True


def _move(path: Path, maildir: Path) -> str:
    """Move a mail with its flags, under a name that no earlier copy has, and return that name.

    No fsync: a move that a crash undoes only brings back a known duplicate.
    """
    _create(maildir)
    name = _unique_name()
    path.rename(maildir / "cur" / (name + path.name.removeprefix(_lasting(path.name))))
    return name


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(LONGEST_HEAD)
    blank = _BLANK_LINE.search(start)
    return start[: blank.end()] if blank else start


class MaildirOutbox:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def connect(self) -> None:
        folder = mailbox_of(self._settings, self._settings.address)
        with _explained(folder):
            _create(folder)

    def send(self, recipient: str, message: bytes) -> None:
        folder = mailbox_of(self._settings, recipient)
        with _explained(folder):
            deliver(folder, message)

    def close(self) -> None:
        """Nothing is held open."""
