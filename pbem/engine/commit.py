"""Running one job at a desk, and writing what it did. The caller holds `Store.work`."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from pbem.engine.app import Office
from pbem.engine.edits import Held, hold
from pbem.engine.notify import Post
from pbem.engine.transaction import Desk, Sitting
from pbem.game import file
from pbem.game.clock import Clock
from pbem.store.tokens import new_token
from pbem.text.times import time_limit

T = TypeVar("T")


def at_desk(office: Office, job: Callable[[Desk], T], salt: str = "") -> T:
    """Do all of the job or none of it. If it meets a damaged game, only the hold is written."""
    try:
        with office.store.step():
            desk = Desk(office, salt)
            result = job(desk)
            _write(desk)
            return result
    except Held as error:
        held = error
    at_desk(office, lambda desk: hold(desk, held))
    raise held


def run_unit(office: Office, job: Callable[[Desk], T]) -> T:
    """One job as a whole unit of work."""
    with office.store.work():
        try:
            return at_desk(office, job)
        except Held as error:
            held = error
    raise held


def _write(desk: Desk) -> None:
    post = Post(desk)
    for sitting in list(desk.sittings.values()):
        _wind_clock(desk, sitting)
        if sitting.changed:
            _renew_tokens(desk, sitting)
            _commit(desk, sitting)
        post.address_players(sitting)
    post.send_all()
    for listing in desk.listings.values():
        if listing != desk.store.games.find(listing.name):
            desk.store.games.set_listing(listing)


def _wind_clock(desk: Desk, sitting: Sitting) -> None:
    match, game = sitting.match, sitting.match.game
    if sitting.restart_clock or sitting.moved or match.over:
        if sitting.clock.stage == "waiting":
            desk.store.alerts.clear(f"waiting:{game.name}")
        sitting.clock, sitting.restart_clock = Clock(), True
        address = match.seats[match.to_move].address if match.to_move else None
        if address and (limit := time_limit(game.timing.deadline)):
            vacation = max(0, desk.store.people.get(address).away_until - desk.now)
            sitting.clock.set(desk.play_time + vacation + limit, limit)
    sitting.clock.run_if(not game.paused, desk.play_time)
    desk.listings[game.name.lower()] = desk.listing(game.name)._replace(
        ruleset=game.ruleset,
        turn=match.turn,
        status="over" if match.over else "paused" if game.paused else "running",
        players=list(match.names.values()),
        waiting=match.names[match.to_move] if match.to_move else None,
        clock=sitting.clock,
    )


def _renew_tokens(desk: Desk, sitting: Sitting) -> None:
    old, moved = desk.store.games.seat_tokens(sitting.name), sitting.moved
    tokens: dict[str, str | None] = dict.fromkeys(sitting.match.game.watchers)
    for number, seat in sitting.match.seats.items():
        if seat.address:
            spent = sitting.new_tokens or number in moved or seat.address in sitting.revoked
            tokens[seat.address] = (None if spent else old.get(seat.address)) or new_token()
    desk.store.games.set_seat_tokens(sitting.name, tokens)


def _commit(desk: Desk, sitting: Sitting) -> None:
    match, game = sitting.match, sitting.match.game
    game.revision += 1
    text = file.dump(game, file.Written(sitting.text, sitting.kept) if sitting.text else None)
    desk.store.games.commit(game.name, msgspec.json.encode(game), text)
    if match.over or sitting.text is None:  # A rewind or an edit may take a result back.
        seats = match.seats
        places = {a: place for seat, place in match.places().items() if (a := seats[seat].address)}
        desk.store.results.put(game.name, game.ruleset, desk.now, places)
