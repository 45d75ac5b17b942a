"""What outlasts a restore: waiting mail, tokens, people, and their bans, erasures and moves."""

from collections.abc import Collection

from msgspec.structs import replace

from pbem.engine import clocks, holds
from pbem.engine.holds import Held
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match.clock import Heartbeat
from pbem.members import addresses, leaving
from pbem.notify import digest_queue
from pbem.store.outbox import Outgoing
from pbem.store.rows import copy_row
from pbem.store.store import Store
from pbem.text.spelling import count


def carry_over(tx: Transaction, live: Store, undone: Collection[str]) -> list[str]:
    """Copy what must outlast the restore from the live database, and return lines for the GM.

    `undone` names, in lower case, the games that lose their play since the backup.
    """
    is_sequel = _is_sequel(tx.store, live)
    _people(tx, live, is_sequel)
    _tokens(tx.store, live, undone)
    digest_queue.carry(live, tx.store, is_sequel)
    if is_sequel:  # The provider still counts what was sent today.
        tx.store.tallies.take_over(live.tallies)
    waiting = {"to be worked": _inbox(tx.store, live), "to be sent": _outbox(tx, live)}
    return [f"Kept {count(n, 'mail')} {what}." for what, n in waiting.items() if n]


def not_carried(tx: Transaction, live: Store) -> list[str]:
    """What the GM must do again, if no database knows what came after the backup."""
    if _is_sequel(tx.store, live):
        return []
    when = tx.when(tx.app.heartbeat.wall)
    return [
        f"Members are as they were on {when}. Before the next pass, repeat any later "
        '"ban", "forget", "readdress" and "invite". Later settings, vacations and stops are lost.'
    ]


def _is_sequel(backup: Store, live: Store) -> bool:
    """Whether the live database went on from the backup's, and so knows all that came after."""
    then, now = (store.meta.get("heartbeat", Heartbeat) for store in (backup, live))
    is_later = then is not None and now is not None and now.wall >= then.wall
    return is_later and backup.meta.get("opened", float) == live.meta.get("opened", float)


def _people(tx: Transaction, live: Store, is_sequel: bool) -> None:
    """Copy people's latest settings. From a database that began afresh, only a `stop` is newer."""
    store, alerts = tx.store, live.alerts.all()
    for address in live.people.addresses():
        person, saved = live.people.get(address), store.people.get(address)
        if not is_sequel and (saved.known or saved.stopped):
            stop = {"stopped": person.stopped, "stop_is_unproved": person.stop_is_unproved}
            person = saved if saved.stopped else replace(saved, **stop)
        if person != saved:
            store.people.put(person)
            for key in (f"stopped:{address}", f"bounce:{address}"):
                if key in alerts:
                    store.alerts.add(key, alerts[key], tx.now)
                elif is_sequel:
                    store.alerts.clear(key)


def _tokens(store: Store, live: Store, undone: Collection[str]) -> None:
    """Copy later tokens, so that their mails can still be answered.

    A question stays open or closed as it is now, unless its game is set back.
    """
    for token in live.tokens.all():
        saved, stands = store.tokens.find(token.token), (token.game or "").lower() not in undone
        asked = live.questions.find(token.question)
        if not saved:
            number = asked and stands and copy_row(live.db, store.db, "questions", asked.id)
            store.tokens.add(token._replace(question=number or None))
        elif saved.question and stands and not asked:
            store.questions.close(saved.question)


def _inbox(store: Store, live: Store) -> int:
    """Copy the incoming mail that waits, and drop what has been answered since. Returns a count."""
    for mail in store.inbox.take_over(live.inbox):
        store.alerts.clear(f"aside:{mail}")
    return live.inbox.count("new") + live.inbox.count("held") + live.inbox.count("aside")


def _outbox(tx: Transaction, live: Store) -> int:
    """Copy the outgoing mail as it is now. Returns how much of it waits to leave."""

    def unsent(store: Store) -> dict[object, Outgoing]:
        return {(m.token, m.made, store.outbox.raw(m.id)): m for m in store.outbox.unsent()}

    store = tx.store
    saved, waiting = unsent(store), unsent(live)
    for key, mail in saved.items():
        is_done = live.outbox.knows(mail) or live.people.get(mail.recipient).stopped
        if key not in waiting and is_done:
            clocks.withdraw(tx, mail)
    for mail in live.outbox.sent():  # So that it can be sent again if it bounces.
        if not store.outbox.knows(mail):
            copy_row(live.db, store.db, "outbox", mail.id)
    for key, mail in waiting.items():
        if key not in saved:
            copy_row(live.db, store.db, "outbox", mail.id)
    return len(waiting)


def archive(tx: Transaction, live: Store) -> None:
    """Archive the games that were archived since the backup, unless they are running again."""
    for name in live.archive.names():
        if (listing := tx.store.games.find(name)) and listing.status == "over":
            tx.store.archive.add(listing.name)
            holds.release(tx, listing)


def keep_out(tx: Transaction, live: Store) -> list[str]:
    store, lines = tx.store, []
    store.erasures.add_marks(live.erasures.marks())
    has_left = [
        address
        for address in store.people.addresses()
        if (person := live.people.get(address)).forgotten or not person.known
    ]
    forgotten = live.erasures.forgotten_among(has_left)
    for old in has_left:
        if old not in forgotten and (new := live.people.with_alias(old)):
            lines.append(_move_again(tx, live, old, new))
    steps = [(leaving.ban, person.address) for person in store.people.banned()]
    for step, address in [*steps, *((leaving.forget, address) for address in forgotten)]:
        try:
            with tx.savepoint():
                step(tx, address)
        except Held as held:
            lines.append(f"{address} had left, but is back in {held.name}, which is on hold.")
    if forgotten:
        lines.append(f"The next pass erases {count(len(forgotten), 'person', 'people')} again.")
    return lines


def _move_again(tx: Transaction, live: Store, old: str, new: str) -> str:
    """Repeat a move, or a hand would be mailed to an address that may now be someone else's."""
    try:
        with tx.savepoint():
            addresses.check_merge(tx, old, new)
            addresses.move(tx, old, new)
    except (Refusal, Held) as error:
        return f'{old} had moved to {new}. Run "pbem readdress" again. {error}'
    tx.store.people.put(live.people.get(new))  # The move has added up two records of one person.
    return f"{old} has moved to {new} again."
