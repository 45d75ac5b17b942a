"""The second half of `forget`: stored mail, kept copies, and the database's unused bytes.

It follows the command's commit, once the last mail has left. Each step can be done twice, and the
erasure stays on record until all are done, so the next pass finishes what a crash began.
"""

import gzip
import shutil
import zlib
from collections.abc import Sequence
from email import message_from_bytes, policy
from functools import partial
from pathlib import Path

from pbem.club.leaving import traces_of
from pbem.disk import replace_file, sync
from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.mail.compose import plain_copy, with_header
from pbem.server.transact import transact
from pbem.store.erasures import Erasure
from pbem.store.store import Store
from pbem.text.messages import msg
from pbem.text.times import DAY
from pbem.text.traces import Traces

_LONGEST_WAIT = DAY  # For the last mail to leave.
_CHUNK, _OVERLAP = 1 << 22, 300  # Bytes. No address is longer than the second.


def finish_erasures(app: App) -> bool:
    """Whether nothing is left to erase. If a file is in the way, the GMs are told."""
    store = app.store
    try:
        for erasure in store.erasures.pending():
            with store.work():
                if erasure in store.erasures.pending() and _is_ripe(app, erasure):
                    _erase(store, erasure)
    except OSError as error:
        text = msg(
            "Someone who was forgotten is still in a file: {cause} Each pass tries again.",
            cause=f"{error.filename}: {error.strerror}.",
        )
        transact(app, partial(alert, key="erasure", text=text))
        return False
    with store.work_lock():
        return not store.erasures.pending() and store.erasures.wipe()


def _is_ripe(app: App, erasure: Erasure) -> bool:
    """Unread mail may be theirs, and writing a game's file may yet keep a copy of the old one."""
    store = app.store
    is_fresh = abs(app.clock() - erasure.at) < _LONGEST_WAIT
    awaits_mail = is_fresh and store.outbox.has_queued(erasure.addresses[0])
    return not (awaits_mail or store.inbox.in_state("new", 1) or store.files.unflushed())


def _erase(store: Store, erasure: Erasure) -> None:
    traces = traces_of(store, erasure)
    _erase_from_files(store, erasure, traces)
    for address in erasure.addresses:
        store.erasures.drop_rows_of(address)
    for mail in store.erasures.mails_with(traces):
        _reword_mail(store, mail, traces)
    store.digests.reword(traces.removed)
    store.erasures.remove(erasure)
    store.erasures.sweep(traces)
    store.alerts.clear("erasure")


def _reword_mail(store: Store, number: int, traces: Traces) -> None:
    """A mail to someone else. If it has yet to leave, it does so as plain text."""
    if (mail := store.outbox.find(number)) and mail.state == "sent" and not mail.game:
        store.outbox.withdraw(number)  # Such mails pass on people's own words.
        return
    raw, (head, text) = store.outbox.raw(number), store.outbox.remains(number)
    if head := store.outbox.head_of(raw) if raw else head:
        head = with_header(head, "Subject", _subject(head, traces))
        store.outbox.rewrite(number, plain_copy(head, traces.removed(text)))


def _subject(head: bytes, traces: Traces) -> str:
    return traces.removed(str(message_from_bytes(head, policy=policy.default)["Subject"]))


def _erase_from_files(store: Store, erasure: Erasure, traces: Traces) -> None:
    files = store.files
    in_their_games = Traces(erasure.addresses, erasure.names, erasure.stand_in)
    played = {files.path(name) for name in files.names()}
    for folder in filter(Path.is_dir, (files.kept, files.folder)):
        for path in [each for each in folder.rglob("*") if each.is_file() and each not in played]:
            if ".yaml" in path.name:
                is_theirs = folder == files.kept and path.name.partition(".")[0] in erasure.games
                _reword_copy(path, traces, in_their_games, is_theirs)
            elif folder == files.kept and _holds(path, erasure.addresses):
                # The empty file says what went, and that a restore has been here.
                replace_file(path.with_name(f"{path.name}.erased"), b"")
                path.unlink()
        sync(folder)
    for scratch in store.folder.glob(".restore-*"):  # Left by a restore that was killed.
        shutil.rmtree(scratch)


def _reword_copy(path: Path, anywhere: Traces, in_their_games: Traces, is_theirs: bool) -> None:
    """A copy of a game, which may not even be valid YAML."""
    text = path.read_bytes().decode(errors="surrogateescape")
    new = in_their_games.removed(text) if is_theirs or anywhere.has_address(text) else text
    if new != text:
        replace_file(path, new.encode(errors="surrogateescape"))
        sync(path.parent)


def _holds(path: Path, addresses: Sequence[str]) -> bool:
    """Whether an address is among the bytes of a database or a backup."""
    data = b""
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        try:
            while chunk := file.read(_CHUNK):
                data = data[-_OVERLAP:] + chunk
                if any(address.encode() in data for address in addresses):
                    return True
        except (gzip.BadGzipFile, EOFError, zlib.error):
            return True  # Nobody can tell, and it could not be restored.
    return False
