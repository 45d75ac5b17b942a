"""Grouping a transaction's notices and events into one letter for each person and game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbem.engine.events import Announced, Began, ClockStarted, Event, OrdersSealed, TurnPlayed
from pbem.engine.games import open_unless_held
from pbem.engine.notices import Notice
from pbem.engine.stopping import has_stopped
from pbem.engine.transaction import Transaction
from pbem.match.match import Match
from pbem.match.view import News
from pbem.render.pages import Block
from pbem.store.digests import Bookmark


@dataclass(frozen=True)
class Letter(Notice):
    """All the notices for one person about one game, merged. It becomes one mail."""

    match: Match | None = None  # None for a lobby, or chat, or a game that is on hold.
    texts: Sequence[str] = ()
    notices: Sequence[Notice] = ()  # Without those that only stand for the game's news.
    events: Sequence[Event] = ()
    untold: Sequence[News] = ()  # What had been kept for a digest.
    has_turns: bool = False  # It shows the turns of several games, and a reply may play in each.

    @property
    def recipient(self) -> str:
        return self.send_to or self.address

    @property
    def seat(self) -> int | None:
        return self.match.seat_of(self.address) if self.match else None

    @property
    def to_mover(self) -> bool:
        return self.match is not None and self.seat in self.match.movers

    @property
    def is_announcement(self) -> bool:
        return _is_announcement(self.events)

    @property
    def bookmark(self) -> Bookmark | None:
        """Where the letter's news begins, or None if it has only notices to tell."""
        if self.match is None or (self.texts and not self.events):
            return None
        turns = sum(isinstance(event, TurnPlayed) for event in self.events)
        acts = sum(isinstance(event, Announced) for event in self.events)
        return Bookmark(max(0, self.match.turn - turns), max(0, len(self.match.game.acts) - acts))


def take_letters(tx: Transaction) -> list[Letter]:
    """Empty the transaction's notices and events, and return the letters that they make."""
    for notice in list(tx.notices):
        _open_for(tx, notice)
    events: dict[str, list[Event]] = {}
    for name, event in tx.events:
        events.setdefault(name.lower(), []).append(event)
    notices = tx.notices + [
        Notice(address, tx.games[key].match.name, is_news=True)
        for key, happened in events.items()
        for address in _audience(tx, tx.games[key].match, happened)
    ]
    tx.notices, tx.events = [], []
    grouped: dict[tuple[str, str | None, bool, bool, str], list[Notice]] = {}
    for notice in notices:
        game = (notice.game or "").lower()
        key = notice.address, notice.send_to, notice.is_chat, notice.is_shared, game
        grouped.setdefault(key, []).append(notice)
    played = {notice.address for notice in notices if notice.is_receipt}
    letters = (
        letter_of(tx, group, [] if is_chat else events.get(game, []))
        for (_, _, is_chat, _, game), group in grouped.items()
    )
    return [
        replace(letter, is_receipt=letter.address in played)
        for letter in letters
        if is_wanted(tx, letter)
    ]


def _open_for(tx: Transaction, notice: Notice) -> None:
    """Open the notice's game, so that its mail can show the board.

    A question, such as that of `adopt`, must not take over an edited file.
    """
    name = notice.game
    if not name or notice.is_chat or name.lower() in tx.games or not tx.store.games.find(name):
        return
    if not (notice.question and tx.store.files.changed_outside(name)):
        open_unless_held(tx, name)


def _is_announcement(events: Sequence[Event]) -> bool:
    """Whether every player must hear, whatever mail they have asked for."""
    return any(
        isinstance(event, Began | Announced) or (isinstance(event, TurnPlayed) and event.by == "gm")
        for event in events
    )


def _audience(tx: Transaction, match: Match, events: list[Event]) -> Iterator[str]:
    announced = _is_announcement(events)
    for event in events:
        if isinstance(event, OrdersSealed) and (seat := match.seats[event.seat]).present:
            yield seat.address or ""
    has_moved = any(isinstance(event, TurnPlayed) for event in events)
    if not (announced or (has_moved and not match.is_umpired)):  # There only a report is news.
        return
    for number, seat in match.seats.items():
        if seat.address and (
            match.over
            or number in match.movers
            or (announced and seat.resigned is None)
            or (
                seat.present and tx.store.people.get(seat.address).wants(tx.settings.mail) != "turn"
            )
        ):
            yield seat.address
    yield from match.onlookers


def letter_of(tx: Transaction, notices: list[Notice], events: Sequence[Event] = ()) -> Letter:
    """Merge notices. Each field has the value of the last notice that sets it."""
    merged = {key: value for notice in notices for key, value in vars(notice).items() if value}
    letter = Letter(**vars(notices[0]) | merged)
    match = tx.opened(letter.game)
    seat = match.seat_of(letter.address) if match else None
    return replace(
        letter,
        game=match.name if match else letter.game,
        match=None if letter.is_chat else match,
        texts=[text for each in notices for text in (each.text, Block(each.block)) if text],
        subject=_subject(notices, events, match is not None and match.over),
        holds_clock=letter.holds_clock or ClockStarted(seat or 0) in events,
        notices=[notice for notice in notices if not notice.is_news],
        events=events,
    )


def _subject(notices: list[Notice], events: Sequence[Event], is_over: bool) -> str | None:
    """The letter's subject, or None if it is to say whose turn it is, as after any move."""
    subjects = [notice.subject for notice in reversed(notices) if notice.is_answer]
    subjects += [notice.subject for notice in notices]
    moved = (isinstance(event, TurnPlayed | OrdersSealed | ClockStarted) for event in events)
    if not (any(moved) or (is_over and events)):
        subjects += [notice.topic for notice in notices]
        subjects += [event.topic for event in events if isinstance(event, Announced)]
    return next(filter(None, subjects), None)


def follows_the_bot(tx: Transaction, letter: Letter) -> bool:
    """Whether the letter can be dropped, as the mail about a thinking bot's turn will cover it."""
    match = letter.match
    if not (match and match.thinkers == match.movers != [] and letter.events):
        return False
    extras = (letter.question, letter.look, letter.preview, letter.attachment, letter.subject)
    if letter.texts or any(extras) or letter.is_announcement:
        return False
    return letter.address in _audience(tx, match, [TurnPlayed(match.movers[0], "bot")])


def is_wanted(tx: Transaction, letter: Letter) -> bool:
    """Whether the letter is sent. A GM's `stop` ends only mail about games, and no alerts."""
    person = tx.store.people.get(letter.address)
    if person.is_gone and letter.game:
        return False
    if person.bounced and not (letter.is_answer or letter.to_mover or letter.has_turns):
        return False
    is_for_gm = letter.game is None and letter.address in tx.settings.gms
    return letter.is_answer or is_for_gm or not has_stopped(tx, letter.address)
