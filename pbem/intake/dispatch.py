"""Carrying out a mail's commands, each whole or not at all, or keeping them for a question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol, runtime_checkable

from pbem.commands.authorize import authorize
from pbem.commands.command import Instruction, Need, Takes
from pbem.commands.context import Caller, Context
from pbem.engine.holds import Held, hold
from pbem.engine.notices import Notice
from pbem.errors import Refusal, Unwelcome
from pbem.intake.decision import Decision, tries_a_turn
from pbem.match.play import has_secret_orders
from pbem.rules import Ambiguous, Illegal, Incomplete
from pbem.text.messages import as_orders, joined, msg

_LONGEST_ECHO = 300


@runtime_checkable
class _Table(Protocol):
    def for_mail(self) -> str: ...


class _Step(NamedTuple):
    caller: Caller
    instruction: Instruction
    is_doubtful: bool


@dataclass
class Done:
    """What became of a mail's commands."""

    replies: list[Notice] = field(default_factory=list)
    waiting: list[Instruction] = field(default_factory=list)  # For a yes.
    effects: dict[str, str] = field(default_factory=dict)  # Of those that were checked, by line.
    lacks_proof: bool = False  # Some of those wait for more than a doubt about their meaning.
    outcomes: list[str] = field(default_factory=list)  # For the log.
    played: bool = False
    acted: bool = False  # Something was done that is more than a look.
    turn_refused: bool = False

    def add(self, share: "Done") -> None:
        self.waiting += share.waiting
        self.outcomes += share.outcomes
        self.played |= share.played


def carry_out(ctx: Context, decision: Decision) -> Done:
    has_turn = any(each.command.is_turn for each in decision.instructions)
    done = Done(turn_refused=tries_a_turn(decision) and not has_turn)
    confirmed = replace(ctx.caller, proof=replace(ctx.caller.proof, confirmed=True))
    steps = [
        *(_Step(confirmed, each, False) for each in decision.confirmed),
        *(_Step(ctx.caller, each, False) for each in decision.sure),
        *(_Step(ctx.caller, each, True) for each in decision.doubtful),
    ]
    for caller, instruction, is_doubtful in _plans_last(steps):
        here = replace(ctx, caller=caller, game=instruction.game or ctx.game)
        try:
            with ctx.tx.savepoint():
                _take(here, ctx.game, instruction, is_doubtful, done)
        except Held as held:  # Another game than the mail's own, which is no reason to wait.
            hold(ctx.tx, held)
            told = held.message if caller.is_gm else held.for_players
            _refuse(here, ctx.game, instruction, Refusal(told), done)
        except Refusal as error:
            _refuse(here, ctx.game, instruction, error, done)
    return done


def _plans_last(steps: Sequence[_Step]) -> list[_Step]:
    """Join the lines of each plan into one command, and put it after the mail's turn.

    If that turn fails, a plan must not be played in its place.
    """
    ordered = [step for step in steps if not step.instruction.command.is_plan]
    commands = dict.fromkeys(step.instruction.command for step in steps if step not in ordered)
    for command in sorted(commands, key=lambda each: each.name != "queue"):  # It may clear all.
        own = [step for step in steps if step.instruction.command is command]
        turns = "\n".join(str(step.instruction.arguments["text"]) for step in own)
        lines = "\n".join(step.instruction.text for step in own)
        ordered.append(own[-1]._replace(instruction=Instruction(command, {"text": turns}, lines)))
    return ordered


def _take(
    ctx: Context, home: str | None, instruction: Instruction, is_doubtful: bool, done: Done
) -> None:
    command = instruction.command
    if command.is_plan and done.turn_refused:
        raise Refusal(msg("The turn before it was not played."))
    if command.name == "preview" and any(reply.preview for reply in done.replies):
        raise Refusal(msg("A mail can have one preview."))
    follows_waiting_turn = command.is_plan and any(each.command.is_turn for each in done.waiting)
    is_proved = authorize(ctx, instruction)
    if not is_proved or is_doubtful or follows_waiting_turn:
        if not (follows_waiting_turn or _may_depend_on(done.waiting, instruction)):
            done.effects[instruction.text] = instruction.check(ctx)
        done.waiting.append(instruction)
        done.lacks_proof |= not is_proved
        done.outcomes.append(f"{command.name} awaits confirmation")
        return
    notice = _as_notice(ctx, home, instruction.run(ctx))
    topic = command.topic or msg('Answer to "{command}"', command=command.name)
    done.replies.append(replace(notice, topic=topic))
    done.played |= command.is_turn
    done.acted |= command.need is not Need.NOTHING
    done.outcomes.append(_outcome(ctx, instruction))


def _keeps_orders_secret(ctx: Context) -> bool:
    """Whether the game has secret orders, which the log that `trace` shows must not betray."""
    match = ctx.tx.opened(ctx.game)
    return match is not None and has_secret_orders(type(match.rules))


def _outcome(ctx: Context, instruction: Instruction) -> str:
    if not instruction.command.is_turn:
        return instruction.command.name
    return "played secret orders" if _keeps_orders_secret(ctx) else f"played {instruction.text}"


def _may_depend_on(waiting: Sequence[Instruction], instruction: Instruction) -> bool:
    """Whether a waiting command names the same game, so that this one cannot be checked yet."""
    game = (instruction.game or "").lower()
    return bool(game) and any((each.game or "").lower() == game for each in waiting)


def _about(ctx: Context, home: str | None) -> str | None:
    """The game that the command opened or named, or else the mail's own."""
    if match := ctx.tx.opened(ctx.game):
        return match.name
    return home


def _as_notice(ctx: Context, home: str | None, result: object) -> Notice:
    if isinstance(result, Notice):
        return result
    text = result.for_mail() if isinstance(result, _Table) else result
    return Notice(ctx.address, _about(ctx, home), text if isinstance(text, str) else None)


def _played_as(ctx: Context, instruction: Instruction) -> int | None:
    """The number of the seat's last turn, if a reply to an older mail only repeats that turn."""
    match, proof = ctx.tx.opened(ctx.game), ctx.caller.proof
    seat = match and match.seat_of(ctx.address)
    if not (match and seat) or proof.live or proof.game != match.name.lower():
        return None

    def letters(orders: str) -> list[str]:
        return sorted(re.findall(r"[^\W_]+", orders.lower()))

    own = [entry for entry in match.turns_of(seat) if entry.by == "player"][-1:]
    return next((e.turn for e in own if letters(e.orders) == letters(instruction.text)), None)


def _refuse(
    ctx: Context, home: str | None, instruction: Instruction, error: Refusal, done: Done
) -> None:
    command, subject = instruction.command, None
    text: str
    if ctx.caller.is_stranger and not isinstance(error, Unwelcome):  # Never repeat their text.
        text = msg('That did not work. The form is "{usage}".', usage=command.usage)
    elif command.is_turn and (turn := _played_as(ctx, instruction)):
        text = msg("That was already played, as turn {turn}.", turn=turn)
        subject = msg("Already played")
    elif command.is_turn:
        orders = instruction.text[:_LONGEST_ECHO]
        read = msg('Nothing was played. Your orders were read as "{orders}".', orders=orders)
        text = joined([read, error.message])
        subject = (
            msg("Which move do you mean?") if isinstance(error, Ambiguous) else msg("Not played")
        )
    else:
        typed = instruction.text[:_LONGEST_ECHO]
        typed = as_orders(typed) if command.takes is Takes.ORDERS else typed
        read = msg('Not done: "{command}".', command=typed)
        text = joined([read, error.message])
    done.replies.append(
        Notice(ctx.address, _about(ctx, home), text, subject, topic=msg("Not done"))
    )
    done.turn_refused |= command.is_turn
    is_secret = isinstance(error, Illegal | Incomplete) and _keeps_orders_secret(ctx)
    cause = "not legal" if is_secret or command.is_plan else str(error).partition(". ")[0][:120]
    done.outcomes.append(f"{command.name} refused: {cause}")
