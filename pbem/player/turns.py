"""Playing and previewing turns, and resigning."""

from dataclasses import replace
from functools import partial

from pbem.commands.command import TURN, Checked, Group, Need, Role, Takes, player_command
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.clocks import deadline_of
from pbem.engine.deadlines import give_up
from pbem.engine.notices import Notice, Preview
from pbem.errors import Refusal
from pbem.match import play
from pbem.match.clock import Clock
from pbem.match.match import Match
from pbem.match.record import LoggedEvent
from pbem.match.view import News, heard, visible_seats
from pbem.player.draws import ask_again
from pbem.rules import Outcome
from pbem.text.messages import joined, msg


def _orders(match: Match, seat: int, text: str) -> list[str]:
    if match.to_move and seat not in match.acting and not match.game.paused:
        raise Refusal(
            msg(
                'It is {name}\'s turn. To play ahead, put "queue" before your orders.',
                name=match.names[match.to_move],
            )
        )
    return match.read_orders(text)


def _effect(match: Match, seat: int, orders: list[str]) -> str:
    """What the turn would do, as far as that takes no dice and no hidden card.

    It refuses an illegal turn. That can show the hand, but goes only to the registered address.
    """
    play.check_legal(match, seat, orders)
    if match.is_umpired:
        return msg("These would be your orders for the round, in place of any that you have sent.")
    for choice, what in match.rules.choices(match.table, match.hand(seat)):
        if choice == ", ".join(orders):
            return match.with_names(what)
    try:
        return _details(match, seat, play.preview(match, seat, orders))
    except Refusal:
        return ""


def _details(match: Match, seat: int, outcome: Outcome[object]) -> str:
    events = heard(map(LoggedEvent.of, outcome.events), visible_seats(match, seat))
    return match.with_names(joined(event.message for event in events))


@player_command(TURN, "", Group.IN_A_GAME, Role.PLAYING, Need.LIVE_TOKEN)
def play_turn(ctx: Context, text: str) -> Checked[None]:
    tx, (match, seat) = ctx.tx, ctx.seated()
    yield partial(_effect, match, seat, orders := _orders(match, seat, text))
    played = play.play(match, seat, orders, "player", tx.occasion)
    if owed := tx.listing(match.name).owed_by(ctx.address):  # Not for orders that replace others.
        _count_punctuality(ctx, owed.clock)
    played = record(tx, played.with_seat(seat, missed=0))
    if played.turn > match.turn:
        ask_again(tx, played)


def _count_punctuality(ctx: Context, clock: Clock) -> None:
    person, deadline = ctx.person, deadline_of(ctx.tx, clock)
    if deadline is not None and ctx.caller.arrived > deadline and clock.mail is None:
        ctx.tx.store.people.update(ctx.address, late=person.late + 1)
    else:
        ctx.tx.store.people.update(ctx.address, on_time=person.on_time + 1)


@player_command(
    "preview",
    msg("See what a turn would give, without playing it."),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.NOTHING,
    takes=Takes.ORDERS,
    arguments=msg("ORDERS"),
)
def preview(ctx: Context, text: str) -> Notice:
    match, seat = ctx.seated()
    orders = match.read_orders(text)
    if match.to_move and seat not in match.acting:
        raise Refusal(
            msg(
                "It is {name}'s turn, which will change the position, so there is no preview yet. "
                'To have this played when your turn comes, reply "queue {orders}".',
                name=match.names[match.to_move],
                orders=", ".join(orders),
            )
        )
    outcome = play.preview(match, seat, orders)
    headline = msg("If you played: {orders}", orders=", ".join(orders))
    news = News(headline, _details(match, seat, outcome))
    return replace(ctx.reply(subject=msg("Preview")), preview=Preview(outcome.state, news))


@player_command(
    "resign", msg("Give up. You are asked to confirm."), Group.IN_A_GAME, Role.PLAYING, Need.YES
)
def resign(ctx: Context) -> Checked[None]:
    match, seat = ctx.seated()
    if play.resign(match, seat).over:
        warning = match.rules.before_resigning(match.table, seat)
        yield joined([msg("You would give up, and the game would end."), warning])
    else:
        yield msg("You would give up, and a bot would take your seat.")
    give_up(ctx.tx, match, seat, msg("{name} resigned.", name=match.names[seat]))
