"""Deciding which letters wait for a digest, and keeping them so that each is told once."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from math import inf

from pbem.engine import clocks
from pbem.engine.events import (
    Announced,
    Began,
    ClockStarted,
    Event,
    FileEdited,
    OrdersSealed,
    SeatHandedOver,
    TurnPlayed,
)
from pbem.engine.transaction import Transaction
from pbem.match.clock import NEXT_DIGEST
from pbem.match.match import Match
from pbem.match.record import as_words
from pbem.match.view import News, reports, visible_seats
from pbem.notify.letters import Letter
from pbem.render.pages import Block
from pbem.store.digests import Bookmark, Kept, KeptNotice
from pbem.store.store import Store
from pbem.text.messages import msg, plural, unpack
from pbem.text.times import HOUR, zone_from

DIGEST_TIME = time(18)  # In the reader's zone.
_SHORTEST_GAP = 20 * HOUR  # So neither a late digest nor a change of zone makes two in a day.
_TIME_TO_ANSWER = 6 * HOUR
DIGESTS = ("digest", "daily")  # The values of `set mail` that bring one.
_MOST_TURNS = 60


def keep(tx: Transaction, letter: Letter) -> None:
    """Put what the letter says aside for a digest. A clock that it would start waits for that."""
    digests = tx.store.digests
    if letter.bookmark:
        digests.add(letter.address, letter.game, letter.bookmark)
    for notice in letter.notices:
        if (text := notice.for_digest or notice.text or "") or notice.block:
            subject = as_words(notice.subject or "")
            kept = KeptNotice(as_words(text), subject, notice.is_chat, notice.block)
            digests.add(letter.address, letter.game, kept, notice.author)
    if letter.game and letter.to_mover and letter.holds_clock:
        clocks.wait_for_mail(tx, letter.game, letter.address, NEXT_DIGEST)


def next_digest(tx: Transaction, address: str) -> float:
    zone = zone_from(tx.store.people.get(address).zone or tx.settings.timezone)
    earliest = tx.store.tallies.frees_at(f"digest:{address}", tx.now, _SHORTEST_GAP, 1)
    day = datetime.fromtimestamp(earliest, zone).date()
    moments = (datetime.combine(day + timedelta(n), DIGEST_TIME, zone).timestamp() for n in (0, 1))
    return next(moment for moment in moments if moment > earliest)


def plan(tx: Transaction, address: str) -> None:
    tx.store.agenda.add(address, "digest", next_digest(tx, address))


def plan_afresh(tx: Transaction, address: str) -> None:
    """Reschedule the digest after a change of settings, but put off none that a clock waits for.

    Whoever no longer wants one gets what waits at once.
    """
    planned = tx.store.agenda.due_at(address, "digest")
    if planned is None:
        return
    volume, due = tx.store.people.get(address).wants(tx.settings.mail), next_digest(tx, address)
    if awaited(tx, address):
        due = min(due, planned) if volume == "daily" else tx.now
    tx.store.agenda.remove(address, "digest")
    tx.store.agenda.add(address, "digest", due if volume in DIGESTS else tx.now)


def awaited(tx: Transaction, address: str) -> list[clocks.Turn]:
    """The person's turns whose clocks wait for their next digest."""
    turns = ((game.name, game.owed_by(address)) for game in tx.store.games.of(address))
    return [(name, owed) for name, owed in turns if owed and owed.clock.mail == NEXT_DIGEST]


def note_digest(tx: Transaction, address: str) -> None:
    tx.store.tallies.add(f"digest:{address}", tx.now)


def caught_up(tx: Transaction, letter: Letter) -> Letter:
    """Move what waited about the letter's game, except chat, from the digest into the letter."""
    match = letter.match
    if match is None or letter.look or letter.preview or letter.attachment:
        return letter
    waiting = tx.store.digests.of(letter.address, match.name)
    items = [i for i in waiting if not (isinstance(i.content, KeptNotice) and i.content.is_chat)]
    if not items:
        return letter
    tx.store.digests.remove(items)
    kept = [item.content for item in items if isinstance(item.content, KeptNotice)]
    texts = [text for each in kept for text in (unpack(each.text), Block(each.block)) if text]
    untold = untold_news(match, letter.seat, items)
    return replace(letter, texts=[*letter.texts, *texts], untold=untold)


def untold_news(match: Match, seat: int | None, items: Sequence[Kept]) -> list[News]:
    """What this seat may know of all that followed the first bookmark."""
    if not (marks := [item.content for item in items if isinstance(item.content, Bookmark)]):
        return []
    entries = match.game.log[min(mark.turns for mark in marks) :]
    acts, seats = match.game.acts[min(mark.acts for mark in marks) :], visible_seats(match, seat)
    news = [(turn, 0, each) for turn, each in reports(match, entries[-_MOST_TURNS:], seats).items()]
    news += [(act.turn, 1, News(act.message)) for act in acts]
    if (skipped := len(entries) - _MOST_TURNS) > 0:
        earlier = plural(
            '{n} earlier turn is left out: see "history {game}".',
            '{n} earlier turns are left out: see "history {game}".',
            skipped,
            game=match.name,
        )
        news.append((0, -1, News(earlier)))
    return [item for *_, item in sorted(news, key=lambda each: each[:2])]


def carry(live: Store, restored: Store, is_sequel: bool) -> None:
    """Copy the waiting digests and the agenda into a restored database.

    If the live one went on from the backup, it knows what has been sent since, and its rows replace
    the backup's.
    """
    restored.digests.take_over(live.digests, keeps_own=not is_sequel)
    restored.agenda.take_over(live.agenda, keeps_own=not is_sequel)


_OFFERS = {
    "daily": msg(
        'Your turns and all news come in one mail a day. For your turns at once, reply "set mail '
        'digest".'
    ),
    "all": msg(
        'You get a mail for every move. For less, reply "set mail digest": your own turns then '
        "come at once, and all else in one mail a day."
    ),
    "turn": msg(
        'You get a mail when it is your turn. Reply "set mail digest" to get the rest in one mail '
        'a day, or "set mail all" for every move.'
    ),
    "digest": msg(
        "Your own turns come at once, with no receipt, and all else in one mail a day. For a mail "
        'after every move, reply "set mail all".'
    ),
}


def can_wait(tx: Transaction, letter: Letter) -> bool:
    """Whether its reader wants a digest, and loses nothing by reading this there."""
    volume = tx.store.people.get(letter.address).wants(tx.settings.mail)
    if volume not in DIGESTS or _is_pressing(letter):
        return False
    if volume == "daily":
        return not _is_short_of_time(tx, letter)
    is_new = letter.notices or not all(map(_leaves_the_turn, letter.events))
    return not (letter.holds_clock or (letter.to_mover and is_new) or _seats_its_reader(letter))


def _is_pressing(letter: Letter) -> bool:
    """Whether the letter must leave at once.

    One that is about no game does, since it is personal: an alert, an invitation or a ban.
    """
    is_talk = all(notice.for_digest for notice in letter.notices)
    is_umpired = letter.match is not None and letter.match.is_umpired  # No digest shows its texts.
    has_dice = letter.match is not None and letter.match.rules.has_chance()
    return any(
        (
            letter.is_answer and not letter.is_receipt,
            (letter.question or letter.game is None) and not is_talk,
            letter.is_urgent or letter.asked or letter.attachment,
            has_dice and _seats_its_reader(letter),  # It commits to the seed before the first roll.
            FileEdited() in letter.events,
            is_umpired and (letter.to_mover or letter.is_answer or letter.is_announcement),
            any(TurnPlayed(letter.seat or 0, by) in letter.events for by in ("timeout", "excused")),
        )
    )


def _is_short_of_time(tx: Transaction, letter: Letter) -> bool:
    """Whether the reader's clock runs, and the next digest would leave them too little of it."""
    owed = tx.listing(letter.game or "").owed_by(letter.address) if letter.to_mover else None
    if not owed or owed.clock.due is None or ClockStarted(owed.seat) in letter.events:
        return False
    deadline = clocks.deadline_in_view(tx, owed) or inf
    return deadline < next_digest(tx, letter.address) + _TIME_TO_ANSWER


def _leaves_the_turn(event: Event) -> bool:
    """Whether the mover's last mail still holds. Not so after a pause, its end or a `resend`."""
    return isinstance(event, OrdersSealed) or (isinstance(event, Announced) and bool(event.topic))


def _seats_its_reader(letter: Letter) -> bool:
    seat = letter.seat
    return seat is not None and (Began() in letter.events or SeatHandedOver(seat) in letter.events)


def with_offer(tx: Transaction, letter: Letter) -> Letter:
    """Add to a player's first welcome how much mail will come, and how to change that."""
    if not _seats_its_reader(letter):
        return letter
    person = tx.store.people.get(letter.address)
    if person.mail or person.knows_digest:
        return letter
    tx.store.people.update(letter.address, knows_digest=True)
    return replace(letter, texts=[*letter.texts, _OFFERS[tx.settings.mail]])
