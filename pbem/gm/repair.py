"""Mending a game."""

from contextlib import suppress
from typing import Annotated

from pbem.commands.command import Checked, Group, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Game, Param
from pbem.engine import edits
from pbem.engine.changes import record
from pbem.engine.events import Announced, Began, PositionReplaced, SeatHandedOver
from pbem.engine.games import open_committed
from pbem.engine.welcome import welcome
from pbem.errors import Refusal
from pbem.mail.transport.junk import forget_bookmarks
from pbem.match import play, replay
from pbem.match.match import Match
from pbem.match.record import Seat
from pbem.members import addresses
from pbem.members.membership import enrol, forget_troubles, person_named, seat_named, split_name
from pbem.members.removal import move_person
from pbem.members.seats import without_the_gone
from pbem.text.messages import joined, msg
from pbem.text.names import folded, game_name


@gm_command(
    "rewind", msg("Take back every turn after the given one."), Group.REPAIR, by_umpire=True
)
def rewind(
    ctx: Context,
    name: Game,
    to: Annotated[str, Param("The last turn to keep; 0 for the start.", "--to TURN")],
) -> Checked[str]:
    before = ctx.match()
    latest = before.turn if before.game.ended or before.game.ruling else before.turn - 1
    if latest < 0:
        raise Refusal(msg("No turn of {game} has been played yet.", game=before.name))
    if not (to.isascii() and to.isdigit() and len(to) < 9 and (turn := int(to)) <= latest):
        wrong = msg(
            'There is no turn "{text}" to go back to. Choose from 0 to {n}.', text=to[:20], n=latest
        )
        raise Refusal(wrong)
    if (start := replay.round_start(before, turn)) != turn:
        raise Refusal(
            msg(
                "Turn {turn} is inside a round of sealed orders. The round began after turn {n}.",
                turn=turn,
                n=start,
            )
        )
    yield None
    match = replay.rewind(before, turn, ctx.tx.occasion.at)
    for number, seat in match.seats.items():
        if seat.resigned is not None and seat.resigned >= turn:
            match = match.with_seat(number, resigned=None, forfeit=None, missed=0)
    rest = msg("Its result is taken back.") if before.over else None
    if match.is_umpired and match.acting:
        rest = joined([rest, msg("The report below stands. Please send your orders again.")])
    text = joined([msg("The GM rewound the game to turn {turn}.", turn=turn), rest])
    record(ctx.tx, without_the_gone(ctx.tx, match), PositionReplaced(), Announced(text))
    return msg("Rewound {game} to turn {turn}.", game=match.name, turn=turn)


def _seat_of(ctx: Context, match: Match, player: str) -> int:
    """By the seat's name, or else by what its holder is called in the club."""
    with suppress(Refusal):
        return match.seat_named(player)
    with suppress(Refusal):
        if number := match.seat_of(person_named(ctx.tx, player, for_gm=True)[1]):
            return number
    return match.seat_named(player)


def _is_same_person(ctx: Context, old: Seat, new: Seat) -> bool:
    """Whether the seat's player only has a new address. A namesake who plays here is another."""
    if not (old.address and new.address) or old.address == new.address:
        return False
    is_new = not ctx.tx.store.games.of(new.address) and new.address not in ctx.tx.settings.gms
    return is_new and folded(old.name) == folded(new.name)


@gm_command("replace", msg("Give a seat to someone else, or to the bot."), Group.REPAIR)
def replace(
    ctx: Context,
    name: Game,
    player: Annotated[str, Param("Who leaves.")],
    substitute: Annotated[str, Param("A member, 'Cy <cy@example.org>' or bot.", is_text=True)],
) -> Checked[str]:
    tx, match = ctx.tx, ctx.running()
    player, substitute = split_name(tx, player, substitute)
    old = match.seats[number := _seat_of(ctx, match, player)]
    new = seat_named(tx, substitute, [seat for n, seat in match.seats.items() if n != number])
    if _is_same_person(ctx, old, new):
        addresses.check_merge(tx, old.address or "", address := new.address or "")
        yield msg("{name} would move to {address}, in all games.", name=new.name, address=address)
        moved = move_person(ctx, old.address or "", address)
        record(tx, ctx.match().with_seat(number, away=False, missed=0), SeatHandedOver(number))
        return joined([msg("{name} keeps the seat, and moves in all games.", name=old.name), moved])
    yield None
    enrol(tx, new)
    if old.address:
        leaver = tx.store.people.get(old.address)
        tx.store.people.put(leaver.called(leaver.name, old.name))
        forget_troubles(tx, old.address)
        if old.address != new.address:
            tx.tell(
                old.address,
                match.name,
                msg("You no longer have a seat in this game."),
                msg("Your seat"),
            )
    text = msg(
        "The GM gave seat {seat} from {old} to {new}.", seat=number, old=old.name, new=new.name
    )
    changed = play.substitute(match, number, new)
    text = joined([text, changed.timing.terms]) if changed.timing != match.timing else text
    match = record(tx, changed, SeatHandedOver(number), Announced(text))
    if new.address and new.address != old.address:
        why = msg(
            "The game master (GM) has given you the seat of {name} in a running game of {title}.",
            name=old.name,
            title=match.rules.title,
        )
        tx.notices.append(welcome(match, new, why))
    return msg("{name} now has seat {seat} of {game}.", name=new.name, seat=number, game=match.name)


@gm_command("adopt", msg("Accept a game file that was changed or copied in."), Group.REPAIR)
def adopt(ctx: Context, name: Game) -> Checked[str]:
    tx, listing = ctx.tx, ctx.tx.store.games.find(name)
    is_taken = listing or name.lower() in tx.other_names()
    if is_taken or not tx.store.files.path(game_name(name)).exists():
        name = _unarchived(ctx, name)
    yield None
    if listing and not listing.held and not tx.store.files.changed_outside(name):
        return msg("The file of {game} has not changed.", game=name)
    try:
        match = edits.read_game_file(tx, name)
    except Refusal as error:
        raise Refusal(joined([msg("The file cannot be adopted."), error.message])) from None
    for seat in match.game.seats:
        enrol(tx, seat)
    forget_bookmarks(tx.settings)  # Replies about this game may wait among old mail or spam.
    kept = None
    if listing:
        kept = _keep_later_turns(ctx, old := open_committed(tx, name), match)
        edits.take_over(tx, old, match)
    else:
        fresh = replay.with_fresh_secrets(match, None, tx.occasion.at)  # It may be an old copy.
        record(tx, fresh, Began(), Announced(msg("The GM moved the game to this server.")))
        tx.events += [(name, Announced(a.message)) for a in fresh.game.acts[len(match.game.acts) :]]
    return joined([msg("Adopted {path}.", path=str(tx.store.files.path(name))), kept])


def _keep_later_turns(ctx: Context, old: Match, adopted: Match) -> str | None:
    """Keep a copy of the server's version if it has turns that the adopted file lacks."""
    if adopted.game.log[: old.turn] == old.game.log:
        return None
    files = ctx.tx.store.files
    copy = files.keep_copy(old.name, files.committed(old.name).text.encode())
    return msg(
        "The server's version has turns that this file lacks. It is kept in {path}.", path=str(copy)
    )


def _unarchived(ctx: Context, name: str) -> str:
    """The game's name, as its file has it."""
    if (name := ctx.tx.listing(name).name) in ctx.tx.store.archive:
        raise Refusal(
            msg('The game {game} is archived. "unarchive {game}" brings it back.', game=name)
        )
    return name


@gm_command("revert", msg("Put back the server's version of a game file."), Group.REPAIR)
def revert(ctx: Context, name: Game) -> Checked[str]:
    files, name = ctx.tx.store.files, _unarchived(ctx, name)
    yield None
    open_committed(ctx.tx, name)
    if not files.changed_outside(name):
        return msg("The file of {game} has not changed.", game=name)
    try:
        exists = files.read(name) is not None
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}."
        raise Refusal(joined([cause, msg("Move it out of the way.")])) from None
    files.mark_unflushed(name)
    kept = msg("The changed file is kept in {path}.", path=str(files.kept)) if exists else None
    return joined([msg("Put back the server's version of {game}.", game=name), kept])
