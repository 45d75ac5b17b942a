"""The commands `show` and `hint`, which look at one game."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from pbem.commands.command import Group, Need, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Game, Json, Param, Png
from pbem.engine import banks
from pbem.engine.clocks import deadline_for
from pbem.engine.notices import Look, Notice
from pbem.errors import BadInput, Refusal
from pbem.gm.looks import is_secret_from_gm, note_hint, note_look, seats_of_gms
from pbem.lobbies import opening
from pbem.lobbies.table import Lobbies
from pbem.match import bots, play, view
from pbem.match.match import Match
from pbem.render.board import Board
from pbem.render.body import Body, Content
from pbem.text.messages import msg
from pbem.text.times import MINUTE

_HARD_HINTS = 2  # By mail in a minute. Each holds up the pass for about a second.


class Picture(NamedTuple):
    """A file for the command line to write, and anything to print after it."""

    path: Path
    png: bytes
    text: str

    @classmethod
    def of(cls, board: Board, path: str, text: str) -> "Picture":
        if (png := board.picture_for(board.view).tight) is None:
            raise Refusal(f"{board.view.title} has no picture of this position.")
        return cls(Path(path), png, text)


def _look(ctx: Context, player: str | None, everything: bool) -> Look:
    if player and everything:
        raise BadInput(msg("Give --as or --all, not both."))
    return Look(ctx.match().seat_named(player) if player else None, everything)


def _seats_shown(match: Match, look: Look) -> list[int]:
    return list(match.seats) if look.everything else [look.seat] if look.seat else []


def shows_a_rivals_hand(ctx: Context, player: str | None = None, everything: bool = False) -> bool:
    if Lobbies(ctx.tx.store).find(ctx.game or ""):
        return False
    look = _look(ctx, player, everything)
    return is_secret_from_gm(ctx, ctx.match(), _seats_shown(ctx.match(), look))


@gm_command(
    "show",
    msg("Show a game as a spectator, one seat or the GM sees it."),
    Group.LOOK,
    Need.NOTHING,
    yes_if=shows_a_rivals_hand,
    by_umpire=True,
)
def show(
    ctx: Context,
    name: Game,
    player: Annotated[str | None, Param("Show this player's hand.", "--as PLAYER")] = None,
    everything: Annotated[bool, Param("Show every hand.", "--all")] = False,
    as_json: Json = False,
    png: Png = None,
) -> Picture | Notice | str:
    if lobby := Lobbies(ctx.tx.store).find(ctx.game or ""):
        return opening.show(ctx, lobby, as_json, wants_position=bool(player or everything or png))
    tx, look, match = ctx.tx, _look(ctx, player, everything), ctx.match()
    match = note_look(ctx, match, _seats_shown(match, look))
    if not ctx.caller.is_console:
        return replace(ctx.reply(), look=look if any(look) else None)
    time_left = {match.names[seat]: max(0, bank) for seat, bank in banks.left(tx, match).items()}
    text = json.dumps(view.as_json(match, *look) | {"banks": time_left}) if as_json else ""
    if as_json and not png:
        return text
    seen = view.view_of(match, *look)
    board = Board(tx.app.templates, match.rules, seen)
    if png:
        return Picture.of(board, png, text)
    deadline = None if seen.paused else deadline_for(tx, tx.listing(match.name))
    content = Content(
        view=seen,
        board=board,
        news=view.news_for(match, *look),
        deadline=tx.when(deadline) if deadline else None,
        banks=banks.in_words(tx, match),
    )
    return Body(tx.app.templates, content).text(for_mail=False).rstrip()


def hints_for_a_player(ctx: Context) -> bool:
    return bool(seats_of_gms(ctx, ctx.running()))


@gm_command(
    "hint",
    msg("Print the bot's turn for the seat to move."),
    Group.LOOK,
    Need.NOTHING,
    yes_if=hints_for_a_player,
)
def hint(
    ctx: Context,
    name: Game,
    player: Annotated[str, Param("Whose turn, where several are to move.", "--as PLAYER")] = "",
    level: Annotated[str | None, Param("Which bot to ask.", "--level quick|hard")] = None,
) -> str | Callable[[], str]:
    """Ask the bot.

    The terminal gets a function to call once the lock is free. By mail, the hard bot's hints are
    rationed.
    """
    tx, match, level = ctx.tx, ctx.running(), level and bots.read_level(level)
    seat = match.seat_named(player) if player else match.to_move or 0
    play.check_turn_of(match.changed(paused=False), seat)
    think = partial(bots.bot_turn, note_hint(ctx, match, seat), seat, level)
    if ctx.caller.is_console:
        return think
    if level and not tx.store.tallies.allow("hard hints", tx.now, MINUTE, _HARD_HINTS):
        raise Refusal(
            msg("By mail, the hard bot gives {n} hints a minute. Ask again later.", n=_HARD_HINTS)
        )
    return msg('The bot would play: "{orders}"', orders=think())
