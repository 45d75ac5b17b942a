"""The checks that a mail passes before it is answered. The first to give an outcome decides."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pbem.commands.command import Role
from pbem.engine.delivery import take_report
from pbem.engine.games import open_game
from pbem.engine.holds import Held
from pbem.engine.stopping import has_stopped
from pbem.engine.tokens import for_game
from pbem.errors import BadInput
from pbem.intake import other_addresses
from pbem.intake.arrival import Arrival
from pbem.intake.decision import decide, is_stop
from pbem.intake.several import shares_of
from pbem.members.leaving import is_shut_out
from pbem.text.times import DAY

_ALIAS_NOTICES = 3  # To one player in a day.


def bounce(arrival: Arrival) -> str | None:
    return take_report(arrival.tx, arrival.mail.bounce) if arrival.mail.bounce else None


def shut_out(arrival: Arrival) -> str | None:
    owner = arrival.carried.address if arrival.carried else arrival.address
    if arrival.sender in arrival.tx.settings.gms:
        return None
    if any(is_shut_out(arrival.tx.store, each) for each in {arrival.address, owner}):
        return "ignored: the sender is banned, or has left"
    return None


def robot(arrival: Arrival) -> str | None:
    if arrival.mail.robot and not arrival.is_unsubscribe:
        return f"ignored: {arrival.mail.robot}"
    return None


def likely_robot(arrival: Arrival) -> str | None:
    """Ignore mail that has a mailing list's marks, unless it has a token.

    People's mail has those marks too, where our address is a group or a redirect.
    """
    if arrival.mail.doubt and not arrival.token:
        return f"ignored: {arrival.mail.doubt}"
    return None


def no_sender(arrival: Arrival) -> str | None:
    if arrival.carried and not arrival.sender:  # It may be a move, so it is set aside for the GM.
        raise BadInput("it answers a mail of ours, but its From header names no single address")
    is_usable = arrival.sender not in ("", arrival.tx.settings.address)
    return None if is_usable else "ignored: no usable sender"


def other_address(arrival: Arrival) -> str | None:
    """Ask a token's owner about a turn or a `stop` that came with it from another address."""
    tx, token = arrival.tx, arrival.carried
    if arrival.token or not token:
        return None
    wants_to_stop = any(map(is_stop, arrival.reading.sure))
    games = tx.store.games.unfinished_of(token.address)
    can_play = (token.seat_token and token.game) or any(for_game(tx, token, g.name) for g in games)
    if not (wants_to_stop or can_play):
        return None
    if not tx.store.tallies.allow(f"alias:{token.address}", tx.now, DAY, _ALIAS_NOTICES):
        return "not played: a player's token from another address"
    ask = other_addresses.ask_to_stop if wants_to_stop else other_addresses.notice
    tx.notices.append(ask(replace(arrival, as_owner=True)))
    is_asked = tx.notices[-1].question is not None and not wants_to_stop
    if is_asked and not (arrival.mail.fails_dmarc or has_stopped(tx, arrival.address)):
        tx.answer(arrival.address, [other_addresses.receipt(arrival)], arrival.mail.message_id)
    return f"not played: the token is {token.address}'s, who was told"


def game_on_hold(arrival: Arrival) -> str | None:
    """Open the mail's game. Raises `Held` if that is on hold, unless the mail is to mend it."""
    tx = arrival.tx
    try:
        if arrival.game and tx.store.games.find(arrival.game):
            open_game(tx, arrival.game)
    except Held:
        decision = decide(arrival)
        wanted = decision.instructions
        needs_game = any(each.command.role is not Role.GM and not is_stop(each) for each in wanted)
        if needs_game or not wanted or (arrival.reading.chat and not decision.is_answer):
            raise
    return None


def forged_stranger(arrival: Arrival) -> str | None:
    if arrival.mail.fails_dmarc and arrival.ctx.caller.is_stranger:
        return "ignored: it fails DMARC, and its sender is not known here"
    return None


def stopped(arrival: Arrival) -> str | None:
    if not has_stopped(arrival.tx, arrival.address):
        return None
    shares: Sequence[Arrival] = shares_of(arrival) or [arrival]
    wanted = [e for share in shares for e in decide(share).instructions]
    if any(arrival.token or each.command.name in ("start", "forget") for each in wanted):
        return None
    if arrival.ctx.caller.is_gm and not all(map(is_stop, wanted)):
        return None
    return "ignored: the sender has asked for no mail"


CHECKS: tuple[Callable[[Arrival], str | None], ...] = (
    bounce,
    shut_out,
    robot,
    likely_robot,
    no_sender,
    other_address,
    game_on_hold,
    forged_stranger,
    stopped,
)


def turn_away(arrival: Arrival) -> str | None:
    """What became of the mail and which check decided, or None if it is to be answered."""
    for check in CHECKS:
        if outcome := check(arrival):
            return f"{outcome} (check: {check.__name__.replace('_', '-')})"
    return None
