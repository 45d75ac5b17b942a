"""Taking back a turn by agreement.

`undo` asks. The others' answers come as `undo yes TURN SEAT` and `undo no TURN SEAT`, which name
the position and whose request it is, so that no answer counts for another request.
"""

from msgspec.structs import replace

from pbem.commands.command import Checked, Group, Need, Role, player_command
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.events import Announced, PositionReplaced
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.match import replay
from pbem.match.match import Match
from pbem.match.record import Undo, as_words
from pbem.store.questions import Question
from pbem.text.messages import msg


def asks_from_an_old_mail(ctx: Context, text: str) -> bool:
    return not text and not ctx.caller.proof.live


def _request_of(ctx: Context, text: str) -> Undo:
    """The open request that the command answers, or else the caller's own."""
    match, seat = ctx.seated()
    if not text:
        own = (undo for undo in match.game.undos if undo.seat == seat)
        return next(own, None) or Undo(seat, _turn_before(match, seat), ())
    numbers = [int(word) for word in text.split()[1:]]
    for undo in match.game.undos:
        if numbers == [match.turn, undo.seat][: len(numbers)] and (numbers[1:] or _is_alone(match)):
            return undo
    raise Refusal(msg("That request is closed."))


def _is_alone(match: Match) -> bool:
    return len(match.game.undos) == 1


@player_command(
    "undo",
    msg("Take back your last turn, if the others agree."),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.TOKEN,
    pattern=r"(?:(?:yes|no)(?: \d{1,6}){0,2})?",
    yes_if=asks_from_an_old_mail,
)
def undo(ctx: Context, text: str) -> Checked[str | None]:
    tx, (match, seat), request = ctx.tx, ctx.seated(), _request_of(ctx, text)
    yield None
    others = tuple(undo for undo in match.game.undos if undo != request)
    if text.startswith("no"):
        declined = msg("{name} declined the undo.", name=match.names[seat])
        record(tx, match.changed(undos=others), Announced(declined))
        return None
    is_new = not request.agreed
    request = replace(request, agreed=tuple(sorted({*request.agreed, seat})))
    missing = [s for n, s in match.seats.items() if s.present and n not in request.agreed]
    facts: dict[str, str | int] = {"name": match.names[request.seat], "turn": request.to + 1}
    if not missing:
        agreed = Announced(msg("By agreement, {name} takes back turn {turn}.", **facts))
        record(tx, replay.rewind(match, request.to, tx.occasion.at), PositionReplaced(), agreed)
        return None
    record(tx, match.changed(undos=(*others, request)))
    asking = msg(
        '{name} asks to take back turn {turn} and all that followed. Reply "yes" to agree, or '
        '"no". Any further turn cancels the request.',
        **facts,
    )
    question = Question(
        (f"undo yes {match.turn} {seat}",), (f"undo no {match.turn} {seat}",), text=as_words(asking)
    )
    for other in missing if is_new else ():
        subject = msg("May a turn be taken back?")
        tx.notices.append(Notice(other.address or "", match.name, asking, subject, question))
    return msg("The undo now waits for: {names}.", names=[other.name for other in missing])


def _turn_before(match: Match, seat: int) -> int:
    game = match.game
    own = [e.turn for e in game.log if e.seat == seat and e.by in ("player", "queue", "gm")]
    if match.seats[seat].sealed:
        raise Refusal(msg("Your orders are still sealed. To replace them, just send others."))
    if game.paused or not own:
        raise Refusal(
            msg("The game is paused.") if game.paused else msg("You have played no turn yet.")
        )
    for entry in game.log[own[-1] - 1 :]:
        if entry.chance and match.is_sealed:
            raise Refusal(msg("Sealed orders cannot be undone once they have been shown."))
        if entry.chance:
            raise Refusal(
                msg(
                    "Turn {turn} drew dice or showed a card, so it cannot be undone.",
                    turn=entry.turn,
                )
            )
    if any(act.state is not None and act.turn >= own[-1] for act in game.acts):
        raise Refusal(msg("The GM has edited the position since your last turn."))
    return own[-1] - 1
