"""The commands that only the players of an umpired game have."""

from pbem.commands.command import Checked, Group, Need, Role, player_command
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.clocks import deadline_for
from pbem.errors import Refusal
from pbem.match import play, rounds
from pbem.rules.reports import THROW, Throw
from pbem.text.messages import msg

_MOST_ROLLS, _LONGEST_REASON = 50, 200


@player_command(
    "roll",
    msg("In an umpired game, roll dice. The umpire sees every roll."),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.TOKEN,
    is_umpired=True,
    arguments=msg("2d6 [REASON]"),
    pattern=r"(?i)[0-9]*[dw][0-9].*",
    topic=msg("Your roll"),
)
def roll(ctx: Context, text: str) -> Checked[str]:
    match, seat = ctx.seated()
    play.check_turn_of(match, seat)
    found = THROW.match(text)
    dice = found[0] if found and text[found.end() :][:1] in ("", " ", ",", ":") else text
    throw, why = Throw.read(dice), text.removeprefix(dice).lstrip(" ,:")
    if len(why) > _LONGEST_REASON:
        raise Refusal(msg("A reason needs 1 to {n} characters.", n=_LONGEST_REASON))
    if len(rounds.rolls_of(match, seat, rounds.state_of(match).round)) >= _MOST_ROLLS:
        raise Refusal(msg("You can roll {n} times in a round.", n=_MOST_ROLLS))
    yield None
    match = record(ctx.tx, rounds.with_roll(match, seat, throw, why, ctx.tx.occasion.salt))
    shown = rounds.in_words(match.game.rolls[-1])
    return msg("You rolled {roll}. The umpire gets that with the orders.", roll=shown)


@player_command(
    "wait",
    msg("In an umpired game, keep the round open until its deadline."),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.TOKEN,
    is_umpired=True,
    topic=msg("The round waits"),
)
def wait(ctx: Context) -> Checked[str]:
    """Keep the clocks running that run now. So asking never adds time to a round."""
    match, seat = ctx.seated()
    play.check_turn_of(match, seat)
    if match.game.timing.bank or not deadline_for(ctx.tx, ctx.tx.listing(match.name)):
        raise Refusal(msg("A round can wait only if it has a deadline and no time banks."))
    yield None
    for number in match.movers:
        match = match.with_seat(number, waits=True)
    record(ctx.tx, match)
    return msg("The round now stays open until its deadline, unless the umpire closes it.")
