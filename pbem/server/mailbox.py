"""What in the mailbox is pbem's to touch. The mailbox may also hold a person's own mail.

Mail that arrived over a day before the first pass is old, and stays as it is. From the processed
folder, pbem deletes only what it has a record of putting there. In doubt, a mail is kept.
"""

import time
from contextlib import suppress
from pathlib import Path

import msgspec

from pbem.disk import replace_file
from pbem.engine.app import App
from pbem.mail.read.headers import Headers, mailboxes
from pbem.mail.transport.base import Cutoff, Filed
from pbem.server.server import Server
from pbem.settings import Settings
from pbem.store.tokens import Token
from pbem.text.names import as_address
from pbem.text.times import DAY, seconds, stamp

# The time of the first pass over each mailbox is kept twice: in the database, so that a backup has
# it, and beside the games, so that it outlives the database.
_FirstPasses = dict[str, float]
_KEY, _FILE = "first passes", ".pbem-first-pass"
OLD_MAIL = "old mail"  # How much of it a first pass found, until the GMs have been told.
_ANY_MAILBOX = ""  # An upgraded database does not say which mailbox it has read.


def cutoff(app: App) -> Cutoff:
    """Which mail is old. Before the first pass, this is what would be old if that ran now."""
    return _cutoff_for(app, _first_pass(app, _in_database(app), _on_disk(app)))


def begin_pass(server: Server) -> Cutoff:
    """Return the cutoff for old mail. A mailbox's first pass fixes it."""
    copies = _in_database(server), _on_disk(server)
    first, mailbox = _first_pass(server, *copies), _name(server.settings)
    rule, passes = _cutoff_for(server, first), copies[1] | copies[0] | {mailbox: first}
    passes.pop(_ANY_MAILBOX, None)
    if passes != copies[0]:
        is_first = not any(mailbox in copy for copy in copies)
        old = server.inbox.census(rule).old if is_first else 0
        with server.store.work():
            server.store.meta.put(_KEY, passes)
            if old:
                server.store.meta.put(OLD_MAIL, old)
    if passes != copies[1]:
        with suppress(OSError):  # A full folder must not stop play. Each pass tries again.
            replace_file(Path(server.settings.games_dir, _FILE), msgspec.json.encode(passes))
    return rule


def note_filed(app: App, filed: list[Filed]) -> None:
    """Record mail that was stored and moved. After a crash before this, it is never deleted."""
    if filed:
        with app.store.work():
            app.store.inbox.note_filed(filed, app.clock())


def clear_processed(server: Server) -> None:
    """Delete the mail that was filed over `retention` ago. Raises `TryLater`."""
    store, before = server.store, server.clock() - seconds(server.settings.retention)
    server.inbox.clear_processed(due := [Filed(*row) for row in store.inbox.filed(before)])
    if due:
        with store.work():
            store.inbox.forget_filed(before)


def token_in(app: App, raw: bytes) -> Token | None:
    """The first token of ours in a mail's headers."""
    from pbem.mail.read.recipients import token_places

    return app.store.tokens.first_in(token_places(raw, app.settings.address))


def _name(settings: Settings) -> str:
    """The key for this mailbox's first pass. It leaves out the host, whose name may change."""
    imap = settings.imap
    where = f"{imap.user} {imap.folder}" if imap else settings.inbox or "local"
    return f"{settings.address} {where}".lower()


def _in_database(app: App) -> _FirstPasses:
    return app.store.meta.get(_KEY, _FirstPasses) or {}


def _on_disk(app: App) -> _FirstPasses:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        text = Path(app.settings.games_dir, _FILE).read_bytes()
        return msgspec.json.decode(text, type=_FirstPasses)
    return {}


def _first_pass(app: App, *copies: _FirstPasses) -> float:
    """When the first pass ran, or else now. Mail is dated by the real clock, not the app's."""
    names = _name(app.settings), _ANY_MAILBOX
    known = (copy[name] for copy in copies for name in names if name in copy)
    return min(known, default=min(app.clock(), time.time()))


def _cutoff_for(app: App, first_pass: float) -> Cutoff:
    def is_ours(head: bytes, arrived: float) -> bool:
        is_fresh = abs(app.clock() - arrived) < DAY  # In case the first pass had a wrong clock.
        return is_fresh or _is_a_reply(app, head, arrived)

    return Cutoff(first_pass - DAY, is_ours)


def _is_a_reply(app: App, head: bytes, arrived: float) -> bool:
    """Whether a mail has a token of ours, or is a player's about a game that had begun by then.

    The second kind waits when a game is adopted, since its tokens stayed with its last server.
    """
    if token_in(app, head):
        return True
    headers = Headers(head)
    return any(
        f"[{game.name}]" in headers.subject() and _had_begun(app, game.name, arrived)
        for sender in mailboxes(headers.get("from"))[:1]
        for game in app.store.games.of(as_address(sender.address) or "")
    )


def _had_begun(app: App, game: str, moment: float) -> bool:
    acts = msgspec.json.decode(app.store.files.committed(game).record).get("acts")
    return bool(acts and acts[0]["at"] <= stamp(max(moment, 0)))
