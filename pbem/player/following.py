"""Following a game: its board, history and replay, and watching it."""

from dataclasses import replace

from pbem.commands.command import (
    ONE_WORD,
    Checked,
    Group,
    Need,
    Role,
    Takes,
    gm_command,
    player_command,
)
from pbem.commands.context import Context
from pbem.commands.params import MaybeGame
from pbem.engine.changes import record
from pbem.engine.notices import Notice
from pbem.engine.umpires import umpires_of
from pbem.errors import Refusal, Unwelcome
from pbem.lobbies.table import Lobbies
from pbem.lobbies.words import described
from pbem.mail.compose import Attachment
from pbem.match import view
from pbem.match.match import Match
from pbem.match.rounds import record_of
from pbem.notify.content import LARGEST_RECORD
from pbem.render.catalogue import translate
from pbem.text.messages import joined, msg
from pbem.text.times import DAY

MOST_WATCHERS = 20
_MOST_OUTSIDERS = 5  # Among those.
_MOST_HISTORY, _LONGEST_IN_A_MAIL = 400, 30_000  # Turns, and characters.
# A replay draws every position while other mail waits, and then has to pass a mail server.
_LONGEST_REPLAY, _LARGEST_REPLAY = 300, 5_000_000  # Turns, and bytes.
_REPLAYS_A_DAY, _VISITORS_REPLAYS_A_DAY = 5, 20  # For one person; for all who have no seat.


@player_command(
    "board",
    msg("Get the position again."),
    Group.IN_A_GAME,
    Role.ANYONE,
    Need.NOTHING,
    takes=Takes.GAME,
    topic=msg("The board"),
)
def board(ctx: Context) -> str | None:
    """Ask for the position. Every answer about a game shows it, so only an open game needs text."""
    if lobby := Lobbies(ctx.tx.store).find(ctx.game or ""):
        return described(lobby)
    ctx.match()
    return None


@player_command(
    "history",
    msg("Get every turn so far."),
    Group.IN_A_GAME,
    Role.ANYONE,
    Need.NOTHING,
    takes=Takes.GAME,
    topic=msg("The game so far"),
)
@gm_command("history", msg("Get every turn so far."), Group.LOOK, Need.NOTHING)
def history(ctx: Context, name: MaybeGame = None) -> Notice | str:
    match = ctx.match()
    if not (match.turn or match.over):
        return msg("No turn has been played yet.")
    seats = view.visible_seats(match, match.seat_of(ctx.address))
    if match.is_umpired:
        is_umpire = ctx.address in umpires_of(ctx.tx, match) or (
            ctx.caller.is_console and match.over
        )
        return _record(ctx, match, list(match.seats) if is_umpire else seats)
    news = view.history(match, seats, with_turns=True)  # A GM's `rewind` goes by those.
    turns = (
        joined(item, "\n  ") for item in news[0 if ctx.caller.is_console else -_MOST_HISTORY :]
    )
    return joined([msg("THE GAME SO FAR"), *turns], "\n")


def _record(ctx: Context, match: Match, seats: list[int]) -> Notice | str:
    """An umpired game's reports and orders. A long record is attached, and a huge one refused."""
    text = translate(record_of(match, seats), ctx.tx.language(ctx.address))
    if ctx.caller.is_console:
        return text
    if len(text) > LARGEST_RECORD:
        raise Refusal(msg("The record is too large for a mail. Please ask the GM for it."))
    if len(text) <= _LONGEST_IN_A_MAIL:
        return replace(ctx.reply(msg("THE GAME SO FAR")), block=text)
    file = Attachment(f"{match.name}.txt", "text/plain", text.encode())
    return replace(ctx.reply(msg("The record is attached.")), attachment=file)


@player_command(
    "replay",
    msg("Get a web page that steps through the game."),
    Group.IN_A_GAME,
    Role.ANYONE,
    Need.TOKEN,
    takes=Takes.GAME,
    is_reversible=True,
    topic=msg("The replay"),
    gives_way=True,
)
def replay(ctx: Context) -> Checked[Notice]:
    """Attach the page that `pbem export` writes, which holds what a spectator may know."""
    from pbem.render.export import replay_page

    tx, match = ctx.tx, ctx.match()
    if match.turn > _LONGEST_REPLAY and not match.is_umpired:
        raise Refusal(_too_large_to_mail(match))
    yield None
    limits = {f"replay {ctx.address}": _REPLAYS_A_DAY}
    if not match.seat_of(ctx.address):
        limits["replay"] = _VISITORS_REPLAYS_A_DAY
    if not all(tx.store.tallies.allow(key, tx.now, DAY, most) for key, most in limits.items()):
        raise Refusal(msg("No more replays can be sent today. Ask again tomorrow."))
    page = replay_page(tx.app.templates, match, tx.language(ctx.address)).encode()
    if len(page) > _LARGEST_REPLAY:  # A refusal would undo the count, though the work is done.
        return ctx.reply(_too_large_to_mail(match))
    text = msg("The replay is attached. Open it in a web browser.")
    file = Attachment(f"{match.name}.html", "text/html", page)
    return replace(ctx.reply(text, msg("Replay")), attachment=file)


def _too_large_to_mail(match: Match) -> str:
    return msg(
        'This replay is too large for a mail. The GM can make it with "pbem export {game}".',
        game=match.name,
    )


@player_command(
    "watch",
    msg("Follow a game as a spectator."),
    Group.FINDING,
    Role.ANYONE,
    Need.TOKEN,
    takes=Takes.GAME,
    is_reversible=True,
    arguments=msg("NAME"),
    pattern=ONE_WORD,
)
def watch(ctx: Context) -> Checked[str]:
    match = ctx.running()
    if match.seat_of(ctx.address) or ctx.address in match.onlookers:
        raise Refusal(msg("You already get this game's mail."))
    if len(match.game.watchers) >= MOST_WATCHERS:
        raise Refusal(msg("A game can have {n} spectators.", n=MOST_WATCHERS))
    outsiders = sum(ctx.tx.is_outsider(watcher) for watcher in match.game.watchers)
    if outsiders >= _MOST_OUTSIDERS and ctx.tx.is_outsider(ctx.address):
        raise Unwelcome(msg("The remaining places for spectators are kept for members."))
    yield None
    record(ctx.tx, match.changed(watchers=(*match.game.watchers, ctx.address)))
    return msg('You now get every turn of this game. "leave {game}" ends that.', game=match.name)
