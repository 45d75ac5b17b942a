"""Who may run a command, and on what proof. No handler decides this."""

from pbem.commands.command import Instruction, Need, Role
from pbem.commands.context import Context
from pbem.engine.stopping import has_a_stake
from pbem.errors import Refusal, Unwelcome
from pbem.text.messages import msg


def authorize(ctx: Context, instruction: Instruction) -> bool:
    """True if the command may run now, and False if it must wait for a yes.

    Raises a `Refusal` if no yes would help.
    """
    caller, command = ctx.caller, instruction.command
    _check_role(ctx, instruction)
    if caller.is_console:
        return True
    if ctx.person.forgotten:  # By an earlier line of this mail.
        raise Refusal(msg("You are not a player here yet."))
    proof, need = caller.proof, command.need
    if not proof.confirmed and instruction.needs_yes(ctx):
        return False
    if need in (Need.NOTHING, Need.YES):
        return True
    is_about_seat = command.role in (Role.SEATED, Role.PLAYING)
    has_token = proof.has_token or command.is_turn or (command.from_page and proof.live)
    if is_about_seat:
        has_token = has_token and proof.game == (ctx.game or "").lower()
    if not (has_token or proof.confirmed):
        return command.free_for_strangers and not has_a_stake(ctx.tx, caller.address)
    if need is Need.LIVE_TOKEN and not (has_token and proof.live):
        raise Refusal(
            msg(
                "You replied to a mail from before your last turn, or one that the game has "
                "overtaken. The position now is below. Reply to this mail instead."
            )
        )
    return True


def _check_host(ctx: Context, name: str) -> None:
    """Refuse anyone but the host. An unknown name passes, so the command can list the choices."""
    if (found := ctx.tx.named(name)) and found.why_no_game and found.host != ctx.address:
        own = msg("Only its creator or a GM can change {game}.", game=name)
        raise Refusal(own if found.host else msg("Only a GM can do that."))


def _is_its_umpire(ctx: Context, instruction: Instruction) -> bool:
    has_game = instruction.command.by_umpire and ctx.tx.store.games.find(instruction.game or "")
    return bool(has_game) and ctx.match().game.umpire == ctx.address


def _check_role(ctx: Context, instruction: Instruction) -> None:
    role = instruction.command.role
    if role is Role.GM and not (ctx.caller.is_gm or _is_its_umpire(ctx, instruction)):
        raise Refusal(msg("Only a GM can do that."))
    if role in (Role.MEMBER, Role.INSIDER, Role.HOST) and ctx.caller.is_stranger:
        raise Unwelcome(msg("You are not a player here yet."))
    if role is Role.INSIDER and ctx.tx.is_outsider(ctx.address):
        raise Unwelcome(msg("You are not a player here yet."))
    if role is Role.HOST and not ctx.caller.is_gm:
        _check_host(ctx, instruction.game_in(ctx) or "")
    if role is Role.SEATED:
        ctx.own_seat()
    if role is Role.PLAYING:
        match, seat = ctx.seated()
        if match.over:
            raise Refusal(msg("The game is over."))
        if match.seats[seat].resigned is not None:
            raise Refusal(msg("You have resigned from this game."))
