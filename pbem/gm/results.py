"""Ruling on a game's result, and a player's request for that."""

from collections.abc import Sequence
from typing import Annotated

from pbem.commands.command import Checked, Group, Need, Role, Takes, gm_command, player_command
from pbem.commands.context import Context
from pbem.commands.params import Game, Param, Yes
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.errors import BadInput, Refusal
from pbem.match import play
from pbem.match.match import Match
from pbem.match.record import Ruling
from pbem.members import contact
from pbem.rules.result import Result
from pbem.text.chat import quoted
from pbem.text.messages import joined, msg
from pbem.text.names import one_line
from pbem.tournaments import rulings
from pbem.tournaments.table import Tournaments

_LONGEST_REASON = 500


@gm_command("result", msg("Award, draw or correct a game."), Group.REPAIR, by_umpire=True)
def result(
    ctx: Context,
    name: Game,
    why: Annotated[str, Param("The reason, which is logged and told.", "--why TEXT", True)],
    winners: Annotated[Sequence[str], Param("Who wins. Repeatable.", "--winner PLAYER", True)] = (),
    draw: Annotated[bool, Param("It is a draw.", "--draw")] = False,
    last: Annotated[
        Sequence[str], Param("Who comes last. Repeatable.", "--last PLAYER", True)
    ] = (),
    yes: Yes = False,
) -> Checked[str]:
    tx, match, why = ctx.tx, ctx.match(), one_line(why)
    if (winners and draw) or not (winners or draw or last):
        raise BadInput(msg("Give --winner or --draw, or else --last."))
    if not 0 < len(why) <= _LONGEST_REASON:
        raise BadInput(msg("A reason needs 1 to {n} characters.", n=_LONGEST_REASON))
    first = {seat for player in winners for seat in match.side_of(match.seat_named(player))}
    ruled = _ruled(match, first, draw, set(map(match.seat_named, last)))
    tournament = Tournaments(tx.store).of_game(name)
    follows = (
        rulings.correction(tournament, ruled) if tournament and tournament.state != "off" else None
    )
    outcome = _in_words(match, ruled)
    if undoes := follows and rulings.effect_of(follows):
        ctx.confirm(undoes, yes)
    yield joined([outcome, undoes])
    text = joined([msg("The GM has ruled."), outcome, msg('The reason: "{text}"', text=why)])
    record(tx, ruled, Announced(text, topic=msg("A ruling")))
    if follows:
        rulings.carry_out(tx, follows, match.name)
    tx.store.alerts.clear_kind(f"claim:{match.name}")
    return joined([outcome, msg("The players of {game} will be told.", game=match.name)])


def _ruled(match: Match, first: set[int], is_draw: bool, last: set[int]) -> Match:
    """The game as the ruling leaves it. Whoever is not named keeps their order."""
    if first & last or len(last) == len(match.seats):
        raise BadInput(msg("Nobody can be both first and last."))
    if not (match.over or first or is_draw):
        rest = match
        for seat in (n for n in last if match.seats[n].resigned is None):
            rest = play.resign(rest, seat)
        if not rest.over:
            if rest is match:
                raise Refusal(msg("That is the result already."))
            return rest
    old = match.places() or {n: 1 + seat.comes_last for n, seat in match.seats.items()}
    if is_draw:  # Whoever has left a game that went on without them has no share in it.
        has_left = {n for n, seat in match.seats.items() if seat.comes_last}
        old = {n: 1 + (n in has_left and len(old) - len(has_left) > 1) for n in old}
    merit = [0 if n in first else -len(old) - 1 if n in last else -old[n] for n in match.seats]
    places = Result.by_score(merit).places
    was_won = match.result is not None and match.result.kind == "win"
    is_shared = len({match.side_of(n) for n in match.seats if places[n - 1] == 1}) > 1
    ruling = Ruling(places, is_shared and (is_draw or not (first or was_won)))
    ruled = (match if match.over else match.ended_by("ruling")).changed(ruling=ruling)
    if (ruled.places(), ruled.winners) == (match.places(), match.winners):
        raise Refusal(msg("That is the result already."))
    return ruled


def _in_words(before: Match, ruled: Match) -> str:
    if not ruled.over:
        out = [s.name for n, s in ruled.seats.items() if s.resigned != before.seats[n].resigned]
        return msg("Last, with the bot in their seat: {names}. The others play on.", names=out)
    places = sorted(ruled.places().items(), key=lambda each: each[1])
    winners = [ruled.names[seat] for seat in ruled.winners]
    who = (
        msg("The game is won by {names}.", names=winners) if winners else msg("The game is a draw.")
    )
    order = msg("The places: {places}.", places=[f"{n}. {ruled.names[seat]}" for seat, n in places])
    return joined([who, order if len(places) > 2 else None])


@player_command(
    "claim",
    msg("Ask the GM for a ruling on this game, and say why."),
    Group.IN_A_GAME,
    Role.SEATED,
    Need.TOKEN,
    takes=Takes.MESSAGE,
    arguments=msg("TEXT"),
    topic=msg("Claim sent"),
    gives_way=True,
)
def claim(ctx: Context, text: str) -> Checked[str]:
    """Pass a claim on. It stands as an alert until there is a ruling, or the GM dismisses it."""
    (match, seat), said = ctx.seated(), quoted(text)
    yield None
    facts = {"name": match.names[seat], "game": match.name}
    opening = msg("{name} asks for a ruling on {game}:", **facts)
    how = msg(
        'To rule, use "result {game}" with --winner, --draw or --last, and --why. '
        '"history {game}" shows the game, and "dismiss" drops the claim.',
        game=match.name,
    )
    key = f"claim:{match.name}:{ctx.address}"
    ctx.tx.store.alerts.clear(key)
    ctx.tx.store.alerts.add(key, joined([opening, said[:_LONGEST_REASON], how]), ctx.tx.now)
    lost = contact.write_to_gms(
        ctx, [opening, said, how], msg("A claim in {game}", game=match.name)
    )
    runs = None if match.over else msg("The game and its clock go on until then.")
    return joined(
        [msg("Your claim has gone to the GM, who will rule on it or answer."), runs, lost]
    )
