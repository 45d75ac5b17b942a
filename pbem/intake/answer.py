"""One incoming mail, from admission to its answers."""

from functools import cache

from pbem.commands.caller import Call
from pbem.commands.player import info
from pbem.commands.registry import TURN
from pbem.engine.edits import open_game
from pbem.engine.transaction import Desk
from pbem.intake import identity as identify
from pbem.intake.dispatch import carry_out
from pbem.intake.grammar import ANSWER, Instruction, Miss, Reading, read_lines, read_texts
from pbem.mail.read.incoming import Incoming
from pbem.mail.read.lines import Line, is_echo
from pbem.store.tokens import Request, Token
from pbem.text.names import usable_name
from pbem.text.times import DAY, HOUR

MOST_COMMANDS = 30
REQUEST_LIFE = 14 * DAY
_STRANGER_ANSWERS = 4  # To one stranger in a day.
_ALL_STRANGER_ANSWERS = 100
_EMPTY_ANSWERS = 5  # In a day, to one person's mails that hold no command: unmarked robots.
_ALIAS_NOTICES = 3


def answer(desk: Desk, mail: Incoming, arrived: float, too_big: bool) -> str:
    """Returns what became of the mail, in one line."""
    token = identify.token_of(desk, mail)
    if mail.bounce:
        bounced = identify.find_token(desk, mail.bounce.message_ids)
        if bounced and not (bounced.request and bounced.request.also_from):
            mark_bounced(desk, bounced.address, mail.bounce.reason)
            return f"bounce for {bounced.address}"
    if mail.robot and token and mail.subject.lower() == "stop":  # A client's unsubscribe button.
        carry_out(Call(desk, token.address), read_texts(["stop"], None, False), False)
        desk.letters.pop((token.address, None), None)
        return "stop"
    if mail.robot:
        return f"ignored: {mail.robot}"
    if mail.sender is None or mail.sender == desk.settings.address:
        return "ignored: no usable sender"
    if token and not identify.speaks_for(desk, mail.sender, token):
        if token.seat_token and not any(
            map(_is_stop, _read(Call(desk, mail.sender), mail, None)[0])
        ):
            return _report_other_address(desk, mail.sender, token)
        token = None
    call = identify.call_for(desk, mail.sender, mail.subject, token, arrived)
    if call.is_stranger and arrived < (desk.store.recall("opened", float) or 0) - DAY:
        return "ignored: it was in the mailbox before the server"
    fault = f"It is larger than {desk.settings.limits.mail_mb} MB." if too_big else mail.fault
    outcome = _respond(call, mail, token, fault)
    for letter in desk.letters.values():
        if letter.address == call.address and not letter.send_to:
            letter.is_answer, letter.answers = True, mail.message_id
    return outcome


def mark_bounced(desk: Desk, address: str, reason: str) -> None:
    person = desk.update_person(address, bounced=True)
    if person.known or address in desk.settings.gms:
        desk.alert(
            f"bounce:{address}",
            f"Mail to {address} cannot be delivered: {reason.rstrip('.')}. They now get only the "
            'mails that ask them to play. If the address is dead, "replace" gives their seat away.',
        )


def _is_stop(instruction: Instruction) -> bool:
    return instruction.command.name == "stop"


def _within_cap(desk: Desk, key: str, most: int, window: float) -> bool:
    if desk.store.tallies.count(key, desk.now, window) >= most:
        return False
    desk.store.tallies.add(key, desk.now)
    return True


def _report_other_address(desk: Desk, sender: str, token: Token) -> str:
    if not token.game or not _within_cap(desk, f"alias:{token.address}", _ALIAS_NOTICES, DAY):
        return "not played: a player's token from another address"
    match = open_game(desk, token.game).match
    note = f"A reply to your mail came from {sender}, not from your address. Nothing was played."
    letter = desk.tell(token.address, token.game, note, "A reply came from another address")
    if match.seat_of(sender) is None:
        letter.request = Request((f"set alias {sender}",), also_from=sender)
        letter.notes.append('If that address is yours, reply "yes" to allow it from now on.')
    return f"not played: the token is {token.address}'s, who was told"


def _ruleset(call: Call) -> str | None:
    return call.open().match.game.ruleset if call.game else None


def _read(call: Call, mail: Incoming, token: Token | None) -> Reading:
    @cache
    def sent() -> str:
        return "\n".join(call.desk.store.outbox.texts_with(token.token)) if token else ""

    def echoes(line: Line) -> bool:
        return bool(line.before or line.after) and is_echo(line, sent())

    first = None
    for lines in mail.readings():
        reading = read_lines(lines, _ruleset(call), call.is_gm, echoes)
        if reading.instructions:
            return reading
        first = first if first and first.misses else reading
    # A new mail may hold its one command in the subject, as unsubscribe links do.
    subject = read_texts([mail.subject], None, call.is_gm) if not mail.replies_to else []
    if subject and subject[0].command.role != "player" and not (first and first.misses):
        return Reading(subject, [])
    return first or Reading([], [])


def _respond(call: Call, mail: Incoming, token: Token | None, fault: str | None) -> str:
    desk, address = call.desk, call.person.address
    instructions, misses = Reading([], []) if fault else _read(call, mail, token)
    if len(instructions) > MOST_COMMANDS:
        instructions, fault = [], f"It holds more than {MOST_COMMANDS} commands."
    wants_mail = any(call.proven or i.command.name == "start" for i in instructions)
    if call.person.stopped and not wants_mail:
        return "ignored: the sender has asked for no mail"
    was_stranger = call.is_stranger
    if call.proven and instructions:
        _welcome_back(call, mail, stopping=any(map(_is_stop, instructions)))
    instructions = _take_answer(call, token, instructions, misses)
    blocked = any(miss.blocks for miss in misses)
    if blocked:
        instructions = [i for i in instructions if i.command is not TURN]
    key, most, window = _cap(call, bool(instructions or blocked))
    used = desk.store.tallies.count(key, desk.now, window)
    capped = used >= most and not call.confirmed
    if capped or (was_stranger and not _within_cap(desk, "strangers", _ALL_STRANGER_ANSWERS, DAY)):
        capped, instructions = True, [i for i in instructions if i.command is TURN or _is_stop(i)]
    outcomes = carry_out(call, instructions, blocked)
    if capped and not call.played:
        for letter in [key for key in desk.letters if key[0] == address]:
            del desk.letters[letter]
        return "; ".join([*outcomes, "not answered: too many answers to this sender"])
    if fault:
        call.reply.notes.append(f"Your mail was not read, and nothing was played. {fault}")
    elif was_stranger and not (used or any(map(_is_stop, instructions))):
        call.reply.notes.insert(0, info.welcome(call))
    if not fault and (not was_stranger or (used and not instructions)):
        _explain_misses(call, [] if was_stranger else misses, bool(instructions), blocked)
    if not call.played and not call.confirmed:
        desk.store.tallies.add(key, desk.now)
        if used + 1 == most:
            call.reply.notes.append(
                "That is many answers in a short time, so the next may not come. "
                "A legal turn is always played."
            )
    nothing = f"refused: {fault}" if fault else "near miss" if misses else "no command found"
    return "; ".join(outcomes) or nothing


def _cap(call: Call, has_command: bool) -> tuple[str, int, float]:
    """Mail without a token has a count of its own, so a forger cannot use up a player's."""
    if call.is_stranger:
        return f"stranger:{call.address}", _STRANGER_ANSWERS, DAY
    who = f"{call.address}:{call.proven}"
    if has_command:
        return f"answers:{who}", call.desk.settings.limits.answers_per_hour, HOUR
    return f"empty:{who}", _EMPTY_ANSWERS, DAY


def _welcome_back(call: Call, mail: Incoming, stopping: bool) -> None:
    """A command with a token shows that a person reads mail at this address."""
    desk, person = call.desk, call.person
    if not person.known or person.bounced or person.stopped or not person.name:
        name = person.name or usable_name(mail.sender_name)
        desk.update_person(person.address, known=True, bounced=False, stopped=False, name=name)
        desk.store.alerts.clear(f"bounce:{person.address}")
        desk.store.alerts.clear(f"stopped:{person.address}")
    if call.game and not stopping:
        sitting = call.open()
        seat = sitting.match.seats.get(sitting.match.seat_of(person.address) or 0)
        if seat and seat.away and not sitting.match.over:
            seat.away, seat.missed = False, 0
            desk.announce(sitting, f"{seat.name} is back, and takes over from the bot.")
            desk.play_on(sitting)


def _take_answer(
    call: Call, token: Token | None, instructions: list[Instruction], misses: list[Miss]
) -> list[Instruction]:
    """Put the commands that were asked about in place of a yes or no."""
    others = [i for i in instructions if i.command is not ANSWER]
    answers = {i.text for i in instructions if i.command is ANSWER}
    if not answers:
        return others
    if (
        len(answers) > 1
        or not (token and token.request)
        or token.made < call.desk.now - REQUEST_LIFE
    ):
        advice = "The mail that you replied to has no open question, or you gave both answers."
        misses.append(Miss(" and ".join(sorted(answers)), advice))
        return others
    call.desk.store.tokens.close_request(token.token)
    call.confirmed = True
    if answers == {"no"} and not token.request.no:
        call.reply.notes.append("Nothing was done.")
    lines = token.request.yes if answers == {"yes"} else token.request.no
    asked = read_texts(lines, _ruleset(call), call.is_gm)
    # The yes covers what was asked about, and nothing that was typed beside it.
    if others:
        advice = "Send it in a mail of its own, apart from a confirmation."
        misses += [Miss(i.text, advice) for i in others if i.text not in lines]
    return asked


def _explain_misses(call: Call, misses: list[Miss], acted: bool, blocked: bool) -> None:
    if call.played:  # Beside a good turn, only what looks like an order is worth a word.
        misses = [miss for miss in misses if miss.is_order and " " in miss.text]
    notes = [f'Not understood: "{miss.text[:100]}". {miss.advice}' for miss in misses[:5]]
    if blocked or (not acted and any(miss.is_order for miss in misses)):
        notes.insert(0, "Nothing was played.")
        call.reply.subject = "Not played"
    elif not acted and not misses and not call.confirmed:
        notes.append(
            "No order or command was found in your mail. Type each on a line of its own, above "
            'any quoted text. "help" lists the commands.'
        )
        if call.game is None:
            notes.append("To play a turn, reply to a mail of that game.")
    if notes:
        call.reply.notes.append("\n".join(notes))
