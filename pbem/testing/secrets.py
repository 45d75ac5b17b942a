"""The contract for secrets: nothing that a seat is sent may depend on one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

import pbem.features  # noqa: F401 (It declares the commands that no line of a mail may read as.)
from pbem.commands.grammar import read_stored
from pbem.errors import Refusal
from pbem.match import play, view
from pbem.match.match import Match
from pbem.match.record import Entry, LoggedEvent, Sealed
from pbem.render.board import Board
from pbem.render.body import Body, Content
from pbem.render.layout import WIDTH
from pbem.render.templates import Templates
from pbem.rules import Dice
from pbem.testing.breach import require

Disguise = Callable[[Any, int | None, Dice], Any]
_TEMPLATES = Templates(None)
_OTHER_TURNS = 4  # Tried in place of each turn that was played.
_DISGUISES = 4


def _everything_sent(match: Match, seat: int | None) -> list[object]:
    seen = view.view_of(match, seat)
    board = Board(_TEMPLATES, match.rules, seen)
    report = Body(_TEMPLATES, Content(view=seen, board=board, news=view.news_for(match, seat)))
    text = report.text()
    require(text.isascii(), "the mail is not ASCII")
    require(max(map(len, text.splitlines())) <= WIDTH, f"the board is over {WIDTH} columns wide")
    commands = read_stored(text.splitlines(), match.game.ruleset, is_gm=True)
    require(not commands, f"the mail reads as commands: {[found.text for found in commands]}")
    html = report.html("cid:board", "judge@example.org", "Re: contract")
    history = view.history(match, view.visible_seats(match, seat))
    return [seen, text, html, history, view.as_json(match, seat, everything=False)]


def check_secrets(match: Match, seat: int | None, disguise: Disguise, dice: Dice) -> None:
    """Change the hidden state, events, orders and the seed, and compare all that is sent."""
    sent = _everything_sent(match, seat)
    if match.over:
        return
    seats, game = view.visible_seats(match, seat), match.game
    twin = match.changed(
        state=disguise(game.state, seat, dice),
        log=tuple(_disguised(entry, seats) for entry in game.log),
        seed=game.seed if match.is_sealed else "another",  # There it picks the example.
    )
    for number, other in match.seats.items():
        if other.sealed and number != seat:
            orders = match.rules.any_turn(match.table, match.hand(number), dice)
            twin = twin.with_seat(number, sealed=Sealed(orders, other.sealed.at))
    # The view holds the table and hands, from which alone pictures and the bot's turn are made.
    breach = f"what seat {seat} is sent after turn {match.turn} depends on a secret"
    require(_everything_sent(Match(twin.game), seat) == sent, breach)


def _disguised(entry: Entry, seats: list[int]) -> Entry:
    hidden = LoggedEvent("SECRET", (), {"secret": 1})
    events = tuple(e if view.heard([e], seats) else hidden for e in entry.events)
    is_secret = entry.shown is not None and entry.seat not in seats
    return replace(entry, events=events, orders="SECRET" if is_secret else entry.orders)


def check_orders(before: Match, entries: Sequence[Entry], disguise: Disguise, dice: Dice) -> None:
    """Play other orders in place of each of a round's. The log may show what the table does.

    If the rules treat the two as the same to a spectator, and as different to their player, then
    the orders are a secret, which the log must keep.
    """
    given = {entry.seat: entry.orders for entry in entries}
    played = _after(before, entries, given)
    for seat in given if not (played.over or played.rules.open_hands()) else ():
        for _ in range(_OTHER_TURNS):
            orders = before.rules.any_turn(before.table, before.hand(seat), dice)
            with suppress(Refusal):  # The turn was forced, and the rules take no other.
                other = _after(before, entries, given | {seat: orders})
                is_logged = view.seen_turns(other, None) != view.seen_turns(played, None)
                require(
                    not (
                        is_logged and _differ_in_secret(played, other, before.turn, disguise, dice)
                    ),
                    f'the rules hide whether seat {seat} played "{given[seat]}" or "{orders}" '
                    f"after turn {before.turn}, but the log leaks these orders to everyone. Use "
                    "SealedRules, or orders_as_shown",
                )


def _after(match: Match, entries: Sequence[Entry], given: dict[int, str]) -> Match:
    for entry in entries:
        orders = match.read_orders(given[entry.seat])
        match = play.play(match, entry.seat, orders, "player", play.Occasion("", entry.salt))
    return match


def _differ_in_secret(one: Match, other: Match, since: int, disguise: Disguise, dice: Dice) -> bool:
    def events(match: Match) -> list[LoggedEvent]:
        return [event for entry in match.game.log[since:] for event in entry.events]

    if one.table != other.table or view.heard(events(one), []) != view.heard(events(other), []):
        return False
    if events(one) != events(other) or any(one.hand(n) != other.hand(n) for n in one.seats):
        return True
    state = to_builtins(one.game.state)
    changed = set(_differences(state, to_builtins(other.game.state)))
    twins = (to_builtins(disguise(one.game.state, None, dice)) for _ in range(_DISGUISES))
    return any(changed & set(_differences(state, twin)) for twin in twins)


def _differences(one: object, other: object, path: str = "") -> Iterator[str]:
    """The fields in which two records differ, as plain data."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in {*one, *other}:
            yield from _differences(one.get(key), other.get(key), f"{path}.{key}")
    elif (
        isinstance(one, list | tuple) and isinstance(other, list | tuple) and len(one) == len(other)
    ):
        for pair in zip(one, other, strict=True):
            yield from _differences(*pair, path)
    elif one != other:
        yield path
