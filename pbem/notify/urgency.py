"""Which letters wait for a digest, and how a new player learns that there is one."""

from pbem.engine.events import (
    Announced,
    Began,
    Event,
    FileEdited,
    OrdersSealed,
    SeatHandedOver,
    TurnPlayed,
)
from pbem.engine.transaction import Transaction
from pbem.notify.letters import Letter
from pbem.text.messages import msg

_OFFERS = {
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
    return volume == "digest" and not _is_pressing(letter)


def _is_pressing(letter: Letter) -> bool:
    """What is about no game concerns the person, as an alert, an invitation or a ban does."""
    is_talk = all(note.for_digest for note in letter.notes)
    return any(
        (
            letter.is_answer and not letter.is_receipt,
            (letter.question or letter.game is None) and not is_talk,
            letter.holds_clock or any(note.is_urgent for note in letter.notes),
            letter.to_mover and (letter.notes or not all(map(_leaves_the_turn, letter.events))),
            _seats_its_reader(letter),  # It commits to the seed before the first roll.
            FileEdited() in letter.events,
            any(TurnPlayed(letter.seat or 0, by) in letter.events for by in ("timeout", "excused")),
            letter.attachment,
        )
    )


def _leaves_the_turn(event: Event) -> bool:
    """Whether the mover's last mail still holds. Not so after a pause, its end or a `resend`."""
    return isinstance(event, OrdersSealed) or (isinstance(event, Announced) and bool(event.topic))


def _seats_its_reader(letter: Letter) -> bool:
    seat = letter.seat
    return seat is not None and (Began() in letter.events or SeatHandedOver(seat) in letter.events)


def with_offer(tx: Transaction, letter: Letter) -> Letter:
    """A player's first welcome says how much mail will come, and how to change that."""
    if not _seats_its_reader(letter):
        return letter
    person = tx.store.people.get(letter.address)
    if person.mail or person.knows_digest:
        return letter
    tx.store.people.update(letter.address, knows_digest=True)
    return letter._replace(texts=[*letter.texts, _OFFERS[tx.settings.mail]])
