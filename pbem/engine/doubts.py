"""Late players whose mail may never have arrived. Their time runs out only when the GM agrees."""

from msgspec.structs import replace

from pbem.engine import clocks
from pbem.engine.alerts import alert
from pbem.engine.games import open_unless_held
from pbem.engine.transaction import Transaction
from pbem.engine.umpires import umpires_of
from pbem.mail.read.bounces import Bounce
from pbem.match.match import Match
from pbem.store.games import Owed
from pbem.store.outbox import Outgoing, Priority
from pbem.store.people import Timeout
from pbem.text.messages import joined, msg
from pbem.text.times import DAY

HIDDEN_BOUNCES = msg("The relay mails us no bounces, so check in its log that our mails arrived.")
_LATEST_REPORT = 7 * DAY  # Mail servers give up within about five days.


def note_report(tx: Transaction, mail: Outgoing, report: Bounce) -> None:
    """Remember a report for which no clock can be held.

    No server says when a delay is over, and a bounce may come once a later mail has left.
    """
    for name, owed in clocks.turns_in(tx, mail):
        is_overtaken = owed.clock.stage == "overdue" and mail.id < (owed.clock.started_by or 0)
        if owed.address == mail.recipient and (report.is_delay or is_overtaken):
            clocks.set_clock(tx, name, owed.seat, replace(owed.clock, doubt=report.reason))
    if mail.priority == Priority.TURN:
        _tell_of_losses(tx, mail, report.reason)


def note_loss(tx: Transaction, match: Match, owed: Owed) -> None:
    """Remember a timeout that no GM has agreed to, as a report about its mail may yet come."""
    if owed.address and not owed.clock.has_gms_word:
        earlier = tx.store.people.get(owed.address).timeouts
        recent = (each for each in earlier if tx.now - each.at < _LATEST_REPORT)
        timeouts = (*recent, Timeout(match.name, match.turn, tx.now))
        tx.store.people.update(owed.address, timeouts=timeouts)


def _tell_of_losses(tx: Transaction, mail: Outgoing, reason: str) -> None:
    address, timeouts = mail.recipient, tx.store.people.get(mail.recipient).timeouts
    struck = [each for each in timeouts if each.at > mail.made and mail.game in (None, each.game)]
    for game, turn, _ in (each for each in struck if _still_stands(tx, address, each)):
        late = msg("{address} has already run out of time in {game}.", address=address, game=game)
        way = msg('"rewind {game} --to {turn}" lets them play on.', game=game, turn=turn)
        tx.tell_gms(joined([late, _reported(reason), way]), msg("Something needs the GM"))
    if struck:
        tx.store.people.update(address, timeouts=tuple(e for e in timeouts if e not in struck))


def _still_stands(tx: Transaction, address: str, loss: Timeout) -> bool:
    """After a rewind, the advice to rewind would discard later play."""
    if not tx.store.games.find(loss.game):
        return False
    if not (match := open_unless_held(tx, loss.game)):
        return True
    is_out = any(s.address == address and s.resigned == loss.turn for s in match.game.seats)
    return is_out or (match.over and match.turn == loss.turn)


def _reported(reason: str) -> str:
    return msg(
        "A mail server reported a delay or failure of a mail to them: {reason}.",
        reason=reason.rstrip("."),
    )


def needs_gm(tx: Transaction, name: str, late: list[Owed], is_decisive: bool) -> bool:
    """Whether the timeout of these players must wait. `is_decisive` if it would cost the game.

    In a sealed round, nobody loses while another's timeout waits, as all may be late.
    """
    if is_decisive and any(owed.clock.stage == "doubted" for owed in tx.listing(name).owed):
        return True
    is_hidden = is_decisive and not tx.settings.hears_of_bounces
    return any(owed.clock.doubt or is_hidden for owed in late if not owed.clock.has_gms_word)


def ask(tx: Transaction, match: Match, late: list[Owed]) -> None:
    """Put these players' timeout to the GM, and tell the table why nothing happens."""
    name = match.name
    tx.store.questions.close_about(name, "timeout")  # A yes to that was meant for others.
    for owed in late:
        clocks.set_clock(tx, name, owed.seat, owed.clock.entering("doubted", None))
        tell_directors(tx, match, owed.seat, question(tx, name, owed))
    text = msg(
        "The time is up for {names}. The GM decides what follows.", names=[o.name for o in late]
    )
    for address in (seat.address for seat in match.game.seats if seat.present):
        tx.tell(address or "", name, text)


def tell_directors(tx: Transaction, match: Match, seat: int, text: str) -> None:
    """Tell the GMs, and any other umpire, that the game waits for their word on a late seat.

    Only the GMs get `text`, as it has an address.
    """
    alert(tx, clocks.waiting_key(match.name, seat), text)
    is_in_doubt = any(owed.clock.stage == "doubted" for owed in tx.listing(match.name).owed)
    for umpire in set(umpires_of(tx, match)).difference(tx.settings.gms):
        ways = msg(
            '{name} is out of time, and the round waits for you. You can use "extend" or "close".',
            name=match.names[seat],
        )
        doubt = msg("A late player's mail may not have arrived.") if is_in_doubt else None
        tx.tell(umpire, match.name, joined([ways, doubt]))


def question(tx: Transaction, game: str, owed: Owed) -> str:
    late = msg(
        "The game {game} waits for you, as {name} ({address}) is out of time.",
        game=game,
        name=owed.name,
        address=owed.address or "",
    )
    cause: str = msg("Another late player's mail may not have arrived.")
    if owed.clock.doubt:
        cause = _reported(owed.clock.doubt)
    elif not tx.settings.hears_of_bounces:
        cause = HIDDEN_BOUNCES
    ways = msg(
        'To let the usual rule apply, give "timeout {game}". '
        'Otherwise you can use "extend", "readdress" or "replace".',
        game=game,
    )
    return joined([late, cause, ways])


def confirm(tx: Transaction, name: str, late: list[Owed]) -> None:
    """Let the next pass time these players out, once it has read any mail from them."""
    for owed in late:
        clock = replace(owed.clock.entering("overdue", tx.play_time), is_confirmed=True)
        clocks.set_clock(tx, name, owed.seat, clock)
    clocks.end_waiting(tx, name, [owed.seat for owed in late])
