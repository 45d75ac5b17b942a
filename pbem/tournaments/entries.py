"""Entering, starting, leaving and calling off."""

from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.games import open_game, open_unless_held
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal, Unwelcome
from pbem.match.record import Seat
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of
from pbem.tournaments import news
from pbem.tournaments.follow import with_entrant, with_results
from pbem.tournaments.rounds import advance, alert_key, step
from pbem.tournaments.schedule import MOST_ENTRANTS, length_of
from pbem.tournaments.table import Entrant, Tournament, Tournaments


def find(tx: Transaction, name: str) -> Tournament:
    if cup := Tournaments(tx.store).find(name):
        return cup
    raise Refusal(not_one_of("tournament", name, Tournaments(tx.store).names()))


def unfinished(cup: Tournament) -> Tournament:
    if cup.state in ("over", "off"):
        raise Unwelcome(msg("That tournament is over."))
    return cup


def entered(cup: Tournament, seat: Seat) -> Tournament:
    """The tournament as it would be with one more entrant."""
    if cup.index_of(seat.address) is not None:
        raise Refusal(msg("You are already entered in {name}.", name=cup.name))
    if unfinished(cup).state != "open":
        raise Unwelcome(msg("That tournament has already started."))
    if len(cup.entrants) >= MOST_ENTRANTS:
        raise Unwelcome(msg("A tournament can have {n} entrants.", n=MOST_ENTRANTS))
    return replace(cup, entrants=(*cup.entrants, Entrant(seat)))


def begin(tx: Transaction, cup: Tournament) -> Tournament:
    """Start round 1, or else raise, so that whoever asked for it hears why not."""
    return advance(tx, step(tx, replace(cup, length=length_of(cup), state="running")))


def withdraw(tx: Transaction, cup: Tournament, index: int) -> Tournament:
    """Before the start the entry is struck. After it, it stays in the table and resigns."""
    if cup.state == "open":
        cup = replace(cup, entrants=cup.entrants[:index] + cup.entrants[index + 1 :])
        Tournaments(tx.store).put(cup)
        return cup
    for fixture in cup.fixtures:
        if index in fixture.players and fixture.result is None:
            open_unless_held(tx, fixture.game)
    cup = with_entrant(cup, index, replace(cup.entrants[index], left=True))
    return advance(tx, with_results(tx, cup))


def call_off(tx: Transaction, cup: Tournament) -> None:
    """Its running games end with no result. One that never started leaves no trace."""
    text = msg("The GM has called off the tournament {name}.", name=cup.name)
    cup = with_results(tx, cup)
    for fixture in cup.fixtures:
        if fixture.result is None and not (match := open_game(tx, fixture.game)).over:
            record(
                tx,
                match.changed(ended="gm", paused=False),
                Announced(msg("The GM ended the game.")),
            )
    news.tell_all(tx, cup, text, msg("Called off"))
    tx.store.alerts.clear(alert_key(cup))
    if cup.state == "open":
        Tournaments(tx.store).remove(cup.name)
    else:
        Tournaments(tx.store).put(replace(with_results(tx, cup), state="off", is_stalled=False))
