"""The checks that a mail passes before it is answered, in order. The first to speak decides."""

from collections.abc import Callable

from pbem.commands.command import Instruction, Role
from pbem.commands.context import Context
from pbem.commands.grammar import read_stored
from pbem.engine.delivery import take_report
from pbem.engine.games import open_game
from pbem.engine.holds import Held
from pbem.engine.notes import Note
from pbem.intake.arrival import Arrival
from pbem.intake.dispatch import carry_out
from pbem.intake.identity import caller_of
from pbem.store.questions import Question
from pbem.text.messages import joined, msg
from pbem.text.times import DAY

_ALIAS_NOTICES = 3  # To one player in a day.


def is_stop(instruction: Instruction) -> bool:
    return instruction.command.name == "stop"


def bounce(arrival: Arrival) -> str | None:
    return take_report(arrival.tx, arrival.mail.bounce) if arrival.mail.bounce else None


def unsubscribe_button(arrival: Arrival) -> str | None:
    """Clients mark the mail that their button sends as automatic, and want no answer to it."""
    mail, token = arrival.mail, arrival.carried
    if not (mail.robot and token and mail.subject.lower() == "stop"):
        return None
    caller = caller_of(arrival.tx, token.address, token, arrival.at)
    carry_out(Context(arrival.tx, caller, None), read_stored(["stop"], None, False), False)
    return "stop"


def robot(arrival: Arrival) -> str | None:
    return arrival.mail.robot and f"ignored: {arrival.mail.robot}"


def no_sender(arrival: Arrival) -> str | None:
    is_usable = arrival.sender not in ("", arrival.tx.settings.address)
    return None if is_usable else "ignored: no usable sender"


def other_address(arrival: Arrival) -> str | None:
    """A seat's token from someone who does not speak for it. Its owner is asked."""
    tx, token, sender = arrival.tx, arrival.carried, arrival.sender
    if arrival.token or not (token and token.seat_token and token.game):
        return None
    if any(map(is_stop, arrival.reading.sure)):
        return None
    if not tx.store.tallies.allow(f"alias:{token.address}", tx.now, DAY, _ALIAS_NOTICES):
        return "not played: a player's token from another address"
    text = msg(
        "A reply to your mail came from {address}, not from your address. Nothing was played.",
        address=sender,
    )
    question = None
    if open_game(tx, token.game).seat_of(sender) is None:
        question = Question((f"set alias {sender}",), also_from=sender)
        offer = msg('If that address is yours, reply "yes" to allow it from now on.')
        text = joined([text, offer], "\n\n")
    subject = msg("A reply came from another address")
    tx.notes.append(Note(token.address, token.game, text, subject, question))
    return f"not played: the token is {token.address}'s, who was told"


def game_on_hold(arrival: Arrival) -> str | None:
    """Opens the mail's game. If that is on hold, the mail waits, unless it is there to mend it."""
    tx = arrival.tx
    try:
        if arrival.game and tx.store.games.find(arrival.game):
            open_game(tx, arrival.game)
    except Held:
        reading = arrival.reading
        needs_game = any(c.command.role is not Role.GM and not is_stop(c) for c in reading.sure)
        if needs_game or reading.chat or not reading.sure:
            raise
    return None


def before_the_server(arrival: Arrival) -> str | None:
    opened = arrival.tx.store.meta.get("opened", float) or 0
    if arrival.ctx.caller.is_stranger and arrival.at < opened - DAY:
        return "ignored: it was in the mailbox before the server"
    return None


def stopped(arrival: Arrival) -> str | None:
    if not arrival.ctx.person.stopped:
        return None
    if any(arrival.token or each.command.name == "start" for each in arrival.reading.sure):
        return None
    return "ignored: the sender has asked for no mail"


CHECKS: tuple[Callable[[Arrival], str | None], ...] = (
    bounce,
    unsubscribe_button,
    robot,
    no_sender,
    other_address,
    game_on_hold,
    before_the_server,
    stopped,
)


def turn_away(arrival: Arrival) -> str | None:
    """What became of the mail and which check decided, or None if it is to be answered."""
    for check in CHECKS:
        if outcome := check(arrival):
            return f"{outcome} (check: {check.__name__.replace('_', '-')})"
    return None
