"""What one viewer may know of a game. Mails, pictures and JSON are made from this alone."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from msgspec import Struct, to_builtins

from pbem.match.example import example_turn
from pbem.match.match import Match
from pbem.match.record import Entry, LoggedEvent, Seat
from pbem.match.rounds import last_report, orders_of
from pbem.rules import Result, Scoresheet, SeenTurn
from pbem.rules.api import Rules
from pbem.rules.numbering import move_list
from pbem.rules.umpired import UMPIRE, Hand, Table
from pbem.text.messages import as_orders, joined, msg

_MOST_NEWS = 30


class News(NamedTuple):
    headline: str
    details: str = ""


class View(Struct, frozen=True):
    name: str
    ruleset: str
    title: str
    turn: int
    names: dict[int, str]
    seat: int | None
    to_move: int | None  # The viewer, if they are among `movers`.
    movers: list[int]  # All the seats that owe orders.
    sealed: str | None  # The viewer's own orders for a round that is not yet resolved.
    paused: bool
    over: bool
    ended: str | None
    winners: list[int]
    result: Result | None
    standings: list[tuple[int, int]]  # Seat and score, best first, once there is a result.
    absent: dict[int, str]  # Seats that a bot holds for a person, and why.
    table: object
    hands: dict[int, object]
    queue: list[str]
    is_asked: bool  # Whether the viewer owes a turn, and can play it now.
    example: str | None
    choices: list[tuple[str, str]]
    seed_hash: str
    seed: str | None
    is_sealed: bool  # Whether several seats order at once in this round.
    has_chance: bool
    moves: list[str] | None  # The rows of the move list, in a game that numbers its moves.
    is_umpired: bool = False

    @property
    def final_scores(self) -> list[tuple[str, str | None]]:
        """The standings as names and words. A game cut short before anyone scored has no words."""
        in_words = getattr(self.table, "score_in_words", str)
        has_scores = not self.ended or any(score for _, score in self.standings)
        has_scores &= self.ended != "ruling"  # They could seem to contradict it.
        return [
            (self.names[seat], in_words(score) if has_scores else None)
            for seat, score in self.standings
        ]

    @property
    def texts(self) -> list[tuple[str, str]]:
        """In an umpired game, the viewer's orders and the parts of the report, with headings."""
        if not isinstance(table := self.table, Table):
            return []
        found = [
            (msg("Your orders, as they are stored"), self.sealed or ""),
            (msg("The report for all"), table.public),
        ]
        for seat, hand in self.hands.items():
            if isinstance(hand, Hand) and self.seat in (None, seat):
                head = msg("Only for {names}", names=self.names[seat])
                old = msg("{heading} (from round {n})", heading=head, n=hand.round)
                found.append((head if hand.round == table.round else old, hand.text))
        return [(heading, text) for heading, text in found if text]

    @property
    def waiting(self) -> list[str]:
        return [self.names[seat] for seat in self.movers]


def visible_seats(match: Match, seat: int | None, everything: bool = False) -> list[int]:
    """The seats whose secrets the viewer may know. An umpired game's stay among its players."""
    if everything or (match.over and (seat or not match.is_umpired)) or match.rules.open_hands():
        return list(match.seats)
    return [seat] if seat else []


def view_of(match: Match, seat: int | None, everything: bool = False) -> View:
    game, rules = match.game, match.rules
    hands = {number: match.hand(number) for number in visible_seats(match, seat, everything)}
    example, choices = None, []
    movers = [number for number in match.movers if match.seats[number].sealed is None]
    is_asked = seat in movers and not game.paused
    if seat and is_asked:
        example = (turn := example_turn(match, seat)) and as_orders(turn)
        choices = [
            (o, match.with_names(text)) for o, text in rules.choices(match.table, hands[seat])
        ]
    return View(
        name=game.name,
        ruleset=game.ruleset,
        title=rules.title,
        turn=match.turn,
        names=match.names,
        seat=seat,
        to_move=seat if seat in match.movers else match.to_move,
        movers=movers,
        is_sealed=len(match.acting) > 1,
        sealed=(sealed := _own_sealed(match, seat)) and as_orders(sealed),
        paused=game.paused,
        over=match.over,
        ended="ruling" if game.ruling else game.ended,
        winners=match.winners,
        result=match.result,
        standings=_standings(match),
        absent={
            number: "away" if other.resigned is None else "resigned"
            for number, other in match.seats.items()
            if not (other.bot or other.present or (match.game.ended and other.resigned is not None))
        },
        table=match.table,
        hands=hands,
        queue=planned(match.seats[seat]) if seat else [],
        is_asked=is_asked,
        example=example,
        choices=choices,
        seed_hash=match.secret.seed_hash,
        seed=match.secret.seed if match.over else None,
        has_chance=rules.has_chance(),
        moves=[*map(as_orders, move_list(_notated(match, list(hands))))]
        if rules.numbers_moves
        else None,
        is_umpired=match.is_umpired,
    )


def planned(seat: Seat) -> list[str]:
    """The seat's conditional turns as they are typed, and then its queued ones."""

    def pair(turn: str, reply: str) -> str:
        return msg("if {turn} then {orders}", turn=as_orders(turn), orders=reply)

    def either(first: str, rest: str) -> str:
        return msg("{turn} or {other}", turn=first, other=rest)

    conditional = [joined(map(pair, line[::2], line[1::2]), ", ") for line in seat.conditions]
    return [*conditional, *(reduce(either, list[str](map(as_orders, turn))) for turn in seat.queue)]


def _sealed(match: Match, seat: int | None) -> str | None:
    if seat and match.awaits_report:
        return orders_of(match).get(seat)
    sealed = match.seats[seat].sealed if seat and not match.over else None
    return sealed.orders if sealed else None


def _own_sealed(match: Match, seat: int | None) -> str | None:
    """The viewer's sealed orders. After a resignation they are the bot's, and so are withheld."""
    return _sealed(match, seat) if seat and match.seats[seat].resigned is None else None


def _standings(match: Match) -> list[tuple[int, int]]:
    places = match.places()
    scores = match.rules.scores(match.game.state) if places else ()
    return [(seat, scores[seat - 1]) for seat in sorted(places, key=places.__getitem__)]


def heard(events: Iterable[LoggedEvent], seats: list[int]) -> list[LoggedEvent]:
    return [e for e in events if e.only is None or any(seat in seats for seat in e.only)]


def _orders(entry: Entry, seats: list[int]) -> str:
    return entry.orders if entry.shown is None or entry.seat in seats else entry.shown


def seen_turns(match: Match, seat: int | None, everything: bool = False) -> list[SeenTurn]:
    return turns_as_seen(match.game.log, visible_seats(match, seat, everything))


def turns_as_seen(entries: Iterable[Entry], seats: list[int]) -> list[SeenTurn]:
    """These turns, with only what the seats may know of them."""
    return [
        SeenTurn(
            entry.seat,
            _orders(entry, seats),
            {k: v for event in heard(entry.events, seats) for k, v in (event.facts or {}).items()},
        )
        for entry in entries
    ]


def exported(match: Match, format: str) -> str:
    """The game as a spectator knows it, in one of its ruleset's formats."""
    game = match.game
    began = game.acts[0].at if game.acts else ""
    sheet = Scoresheet(
        game.name,
        list(match.names.values()),
        began,
        seen_turns(match, None),
        match.table,
        match.result,
    )
    return match.rules.export_as(format, sheet)


def history(match: Match, seats: list[int], since: int = 0, with_turns: bool = False) -> list[News]:
    """Turn `since` and all that followed, with the events that these seats may know."""
    game = match.game
    first = since - match.is_sealed  # A sealed round is logged after what happened during it.
    acts = [(act.turn, 1, News(act.message)) for act in game.acts if act.turn >= first]
    entries = game.log[max(0, since - 1) :]
    turns = [(turn, 0, news) for turn, news in reports(match, entries, seats, with_turns).items()]
    return [news for *_, news in sorted(acts + turns, key=lambda item: item[:2])]


def reports(
    match: Match, entries: Sequence[Entry], seats: list[int], with_turns: bool = False
) -> dict[int, News]:
    """The news of each turn. `with_turns` names the turn even where the moves have numbers."""
    if match.is_umpired:  # Its orders are no news, and a report's text is shown apart.
        return {e.turn: _report_news(e, seats) for e in entries if e.seat == UMPIRE}
    is_notated = type(match.rules).notated is not Rules.notated
    notated = _notated(match, seats) if is_notated and entries else ()
    found = {}
    for entry in entries:
        orders = notated[entry.turn - 1] if notated else _orders(entry, seats)
        name, details = _author(match, entry), joined(e.message for e in heard(entry.events, seats))
        headline = msg("Turn {turn}, {name}: {orders}", turn=entry.turn, name=name, orders=orders)
        if match.rules.numbers_moves and not with_turns:
            headline = msg("Played by {name}: {orders}", name=name, orders=orders)
        found[entry.turn] = News(headline, match.with_names(details, entry.turn))
    return found


def _report_news(entry: Entry, seats: list[int]) -> News:
    rolls = joined(event.message for event in heard(entry.events, seats))
    return News(msg("The umpire reported on {day}.", day=entry.at[:10]), rolls)


def _notated(match: Match, seats: list[int]) -> Sequence[str]:
    return match.rules.notated(match.table, turns_as_seen(match.game.log, seats))


def _author(match: Match, entry: Entry) -> str:
    player = match.seats[entry.seat].holder_at(entry.turn)
    match entry.by:
        case "queue":
            return msg("{name} (queued)", name=player.name)
        case "gm":
            return msg("{name} (entered by the GM)", name=player.name)
        case "forced":
            return msg("{name} (forced)", name=player.name)
        case "timeout" | "excused":
            return msg("{name} (out of time, so the bot played)", name=player.name)
        case "bot" if not player.bot:
            return msg("{name} (the bot stood in)", name=player.name)
    return player.name


def last_own_turn(match: Match, seat: int) -> int:
    own = (e.turn for e in reversed(match.game.log) if e.seat == seat and e.by in ("player", "gm"))
    return next(own, 0)


def news_for(match: Match, seat: int | None, everything: bool = False) -> list[News]:
    """The news from the seat's last turn on, or for a spectator that of the last round."""
    log = match.game.log
    if match.is_umpired:
        since = report.turn if (report := last_report(match)) else 0
        return history(match, visible_seats(match, seat, everything), since)[-2 * _MOST_NEWS :]
    since = last_own_turn(match, seat) if seat else match.turn - len(match.seats) + 1
    while match.is_sealed and since > 1 and log[since - 2].seat < log[since - 1].seat:
        since -= 1  # The whole round, whose lines are in seat order.
    since = max(since, match.turn - _MOST_NEWS)
    return history(match, visible_seats(match, seat, everything), since)[-2 * _MOST_NEWS :]


def _holder(match: Match, seat: int, turn: int) -> str | None:
    return None if seat == UMPIRE else match.seats[seat].holder_at(turn).name


def as_json(match: Match, seat: int | None, everything: bool) -> dict[str, object]:
    game, names, seats = match.game, match.names, visible_seats(match, seat, everything)
    return {
        "name": game.name,
        "ruleset": game.ruleset,
        "turn": match.turn,
        "over": match.over,
        "paused": game.paused,
        "players": list(names.values()),
        "to_move": [names[n] for n in match.movers if match.seats[n].sealed is None],
        "winners": [names[winner] for winner in match.winners],
        "result": match.result and match.result.kind,
        "log": [
            {"player": _holder(match, seen.seat, turn), "orders": seen.orders} | dict(seen.facts)
            for turn, seen in enumerate(seen_turns(match, seat, everything), 1)
        ],
        "sealed": {
            names[number]: orders
            for number in (match.seats if everything else [seat] if seat else [])
            if (orders := _sealed(match, number))
        },
        "hands": {names[number]: to_builtins(match.hand(number)) for number in seats},
    }
