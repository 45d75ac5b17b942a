"""Telling the players when a GM who has a seat looks at a rival's hand or asks the bot."""

from itertools import takewhile

from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.mail.addresses import same_person
from pbem.match.match import Match
from pbem.match.view import visible_seats
from pbem.text.messages import msg

_A_SEATED_GM = "A GM who has a seat in this game"  # Both notices begin with these words.


def seats_of_gms(ctx: Context, match: Match) -> list[int]:
    """The seats that the caller holds, under any address. At the terminal, those of every GM."""
    gms = ctx.tx.settings.gms if ctx.caller.is_console else [ctx.address]

    def is_gm(address: str) -> bool:
        theirs = (address, *ctx.tx.store.people.get(address).aliases)
        return any(same_person(each, gm) for each in theirs for gm in gms)

    return [number for number, seat in match.seats.items() if seat.address and is_gm(seat.address)]


def is_secret_from_gm(ctx: Context, match: Match, seats: list[int]) -> bool:
    """Whether the GM plays here, and may not see these hands."""
    own_seats = seats_of_gms(ctx, match)
    if match.is_sealed and not match.over:  # Even an open hand has its sealed orders.
        return any(not set(seats) <= {own} for own in own_seats)
    return any(not set(seats) <= set(visible_seats(match, own)) for own in own_seats)


def note_look(ctx: Context, match: Match, seats: list[int]) -> Match:
    """Tell the players if a seated GM sees these hands."""
    if not is_secret_from_gm(ctx, match, seats):
        return match
    text = msg(
        "A GM who has a seat in this game looked at the hand of: {names}.",
        names=[match.names[seat] for seat in seats],
    )
    return _tell_once(ctx, match, text)


def note_hint(ctx: Context, match: Match, seat: int) -> Match:
    """Tell the players if a seated GM asks the bot, be it for their own turn or a rival's."""
    if not seats_of_gms(ctx, match):
        return match
    text = msg(
        "A GM who has a seat in this game asked the bot for a hint for {name}'s turn.",
        name=match.names[seat],
    )
    return _tell_once(ctx, note_look(ctx, match, [seat]), text)


def _tell_once(ctx: Context, match: Match, text: str) -> Match:
    """Announce this, unless it has been said in this position with nothing but looks since."""
    looks = takewhile(lambda act: act.message.startswith(_A_SEATED_GM), match.game.acts[::-1])
    if any(act.turn == match.turn and act.message == text for act in looks):
        return match
    return record(ctx.tx, match, Announced(text))
