"""Carrying out a mail's commands, or asking for confirmation of them."""

from contextlib import suppress
from dataclasses import replace

from pbem.commands.caller import Call, NeedsConfirmation, Unwelcome
from pbem.commands.registry import TURN
from pbem.engine.transaction import Desk
from pbem.errors import Refusal
from pbem.intake.grammar import Instruction
from pbem.store.tokens import Request

_LONGEST_ECHO = 300


def carry_out(call: Call, instructions: list[Instruction], turn_refused: bool) -> list[str]:
    """Answer each command in the caller's letters. Returns what became of each, for the log."""
    home, outcomes = call.game, []
    waiting: list[Instruction] = []
    # A queue follows the mail's turn. If that fails, the queue must not be played in its place.
    for instruction in _queue_last(instructions):
        name, call.game = instruction.command.name, home
        try:
            if name == "queue" and turn_refused:
                raise Refusal("The turn before it was not played.")
            try:
                if name == "queue" and any(earlier.command is TURN for earlier in waiting):
                    raise NeedsConfirmation
                answer = _run(call, instruction)
            except NeedsConfirmation:
                _rehearse(call, waiting, instruction)
                waiting.append(instruction)
                outcomes.append(f"{name} awaits confirmation")
                continue
        except Refusal as error:
            turn_refused |= instruction.command is TURN
            _refuse(call, instruction, error)
            outcomes.append(f"{name} refused: {str(error).partition('. ')[0][:120]}")
        else:
            call.reply.notes += [str(answer)] if answer else []
            outcomes.append(f"played {instruction.text}" if instruction.command is TURN else name)
    call.game = home
    if waiting:
        _ask(call, waiting)
    return outcomes


def _queue_last(instructions: list[Instruction]) -> list[Instruction]:
    queued = [i for i in instructions if i.command.name == "queue"]
    others = [i for i in instructions if i.command.name != "queue"]
    if not queued:
        return others
    text = "\n".join(str(i.arguments["text"]) for i in queued)
    return [
        *others,
        Instruction(queued[0].command, {"text": text}, "\n".join(i.text for i in queued)),
    ]


def _run(call: Call, instruction: Instruction) -> object:
    command = instruction.command
    if command.role == "gm" and not call.is_gm:
        raise Refusal("Only a GM can do that.")
    if command.role == "member" and call.is_stranger:
        raise Unwelcome("You are not a player here yet.")
    if command.role == "player":
        call.seated()
    proven = call.proven and (command.role != "player" or call.token_game == call.game)
    if command.proof == "confirmation" or (command.proof == "token" and not proven):
        call.confirm()
    return command.load()(call, **instruction.arguments)


def _rehearse(call: Call, earlier: list[Instruction], instruction: Instruction) -> None:
    """Raise the refusal that a yes would meet, so that nobody confirms what cannot be done."""
    store, trial = call.desk.store, Desk(call.desk.office)
    with store.step(keep=False), suppress(NeedsConfirmation):
        for step in (*earlier, instruction):
            confirmed = replace(call, desk=trial, proven=True, live=True, confirmed=True)
            _run(replace(confirmed, rehearsal=True), step)


def _refuse(call: Call, instruction: Instruction, error: Refusal) -> None:
    if call.is_stranger and not isinstance(error, Unwelcome):  # Never repeat a stranger's text.
        note = f'That did not work. The form is "{instruction.command.usage}".'
    elif instruction.command is TURN:
        note = f'Nothing was played. Your orders were read as "{instruction.text}". {error}'
        call.reply.subject = "Not played"
    else:
        note = f'Not done: "{instruction.text[:_LONGEST_ECHO]}". {error}'
    call.reply.notes.append(note)


def _ask(call: Call, waiting: list[Instruction]) -> None:
    lines = [line for instruction in waiting for line in instruction.text.splitlines()]
    shown = [i.command.name for i in waiting] if call.is_stranger else lines
    named = [str(i.arguments["name"]) for i in waiting if "name" in i.arguments]
    about_seat = any(instruction.command.role == "player" for instruction in waiting)
    if named and not about_seat:
        # A held game, or one that is only about to be made, has no board to show.
        listing = call.desk.store.games.find(named[0])
        call.game = listing.name if listing else named[0]
        if listing and not listing.held and not call.desk.store.games.changed_outside(listing.name):
            call.open()
    call.reply.notes.append(
        "Please confirm. A mail from your address asked for:\n"
        + "".join(f'  "{line}"\n' for line in shown)
        + 'Reply "yes" to carry it out. If you do not want that, ignore this mail.'
    )
    call.reply.request, call.reply.subject = Request(tuple(lines)), "Please confirm"
