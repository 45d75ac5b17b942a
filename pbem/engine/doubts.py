"""Late players whose mail may never have arrived. Their time runs out only when the GM agrees."""

from msgspec.structs import replace

from pbem.engine import clocks
from pbem.engine.alerts import alert
from pbem.engine.games import open_unless_held
from pbem.engine.transaction import Transaction
from pbem.mail.read.bounces import Bounce
from pbem.match.clock import Clock
from pbem.store.games import Owed
from pbem.store.outbox import Outgoing, Priority
from pbem.text.messages import joined, msg

HIDDEN_BOUNCES = msg("The relay mails us no bounces, so check in its log that our mails arrived.")


def note_report(tx: Transaction, mail: Outgoing, report: Bounce) -> None:
    """Remember a report for which no clock can be held.

    No server says when a delay is over, and a bounce may come once a later mail has left.
    """
    for name, owed in clocks.turns_in(tx, mail):
        is_overtaken = owed.clock.stage == "overdue" and mail.id < (owed.clock.started_by or 0)
        if owed.address == mail.recipient and (report.is_delay or is_overtaken):
            clocks.set_clock(tx, name, owed.seat, replace(owed.clock, doubt=report.reason))
    if mail.game and mail.priority == Priority.TURN and tx.store.games.find(mail.game):
        _tell_if_lost(tx, mail.game, mail.recipient, report.reason)


def _tell_if_lost(tx: Transaction, game: str, address: str, reason: str) -> None:
    match = open_unless_held(tx, game)
    if match and (seat := match.seat_of(address)) and match.seats[seat].forfeit == "time":
        lost = msg("{name} has lost {game} on time.", name=match.names[seat], game=game)
        ways = msg('"rewind" lets them play on, and "dismiss" leaves the result as it is.')
        alert(tx, f"claim:{game}:mail to {address}", joined([lost, _reported(reason), ways]))


def _reported(reason: str) -> str:
    return msg(
        "A mail server reported a delay or failure of a turn mail: {reason}.",
        reason=reason.rstrip("."),
    )


def doubted(tx: Transaction, name: str, clock: Clock, is_decisive: bool) -> Clock | None:
    """This late player's clock as it waits for the GM, or None if it need not.

    Before a loss, a doubt about any player of a sealed round counts, as all may be late.
    """
    concerned = [clock, *(owed.clock for owed in tx.listing(name).owed if is_decisive)]
    doubt = next((each.doubt for each in concerned if each.doubt and not each.is_waived), None)
    if clock.is_waived or not (doubt or (is_decisive and not tx.settings.hears_of_bounces)):
        return None
    return replace(clock.entering("doubted", None), doubt=doubt)


def question(game: str, owed: Owed) -> str:
    late = msg(
        "The game {game} waits for you, as {name} ({address}) is out of time.",
        game=game,
        name=owed.name,
        address=owed.address or "",
    )
    ways = msg(
        'To let the usual rule apply, give "timeout {game}". '
        'Otherwise you can use "extend", "readdress" or "replace".',
        game=game,
    )
    return joined([late, _reported(owed.clock.doubt) if owed.clock.doubt else HIDDEN_BOUNCES, ways])


def waive(tx: Transaction, name: str, late: list[Owed]) -> None:
    """Let the next pass time these players out, once it has read any mail from them."""
    for owed in late:
        clock = replace(owed.clock.entering("overdue", tx.play_time), is_waived=True)
        clocks.set_clock(tx, name, owed.seat, clock)
    clocks.end_waiting(tx, name, [owed.seat for owed in late])
