"""Looking at one game."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pbem.commands.context import Context
from pbem.commands.gm.looks import is_secret_from_gm, note_look
from pbem.engine.clocks import deadline_of
from pbem.engine.notes import Look, Note
from pbem.errors import BadInput, Refusal
from pbem.game import play, view
from pbem.render.report import Board, Content, Report
from pbem.text.messages import msg


class Picture(NamedTuple):
    """A file for the command line to write, and anything to print after it."""

    path: Path
    png: bytes
    text: str


def _look(ctx: Context, player: str | None, everything: bool) -> Look:
    if player and everything:
        raise BadInput(msg("Give --as or --all, not both."))
    return Look(ctx.match().seat_named(player) if player else None, everything)


def shows_a_rivals_hand(ctx: Context, player: str | None, everything: bool, **_: object) -> bool:
    look = _look(ctx, player, everything)
    return is_secret_from_gm(ctx, ctx.match(), view.visible_seats(ctx.match(), *look))


def show(
    ctx: Context, player: str | None, everything: bool, as_json: bool, png: str | None
) -> Picture | Note | str:
    tx, look, match = ctx.tx, _look(ctx, player, everything), ctx.match()
    match = note_look(ctx, match, view.visible_seats(match, *look))
    if not ctx.caller.is_console:
        return replace(ctx.reply(), look=look if any(look) else None)
    text = json.dumps(view.as_json(match, *look)) if as_json else ""
    if as_json and not png:
        return text
    seen = view.view_of(match, *look)
    board = Board(tx.app.templates, match.rules, seen)
    if png:
        if (picture := board.picture_for(seen).tight) is None:
            raise Refusal(f"{seen.title} has no picture of this position.")
        return Picture(Path(png), picture, text)
    deadline = None if seen.paused else deadline_of(tx, tx.listing(match.name).clock)
    content = Content(
        view=seen,
        board=board,
        news=view.news_for(match, *look),
        deadline=tx.when(deadline) if deadline else None,
    )
    return Report(tx.app.templates, content).text(for_mail=False).rstrip()


def hints_for_a_rival(ctx: Context) -> bool:
    match = ctx.running()
    return is_secret_from_gm(ctx, match, [match.to_move or 0])


def hint(ctx: Context) -> str:
    match = ctx.running()
    turn = play.bot_turn(note_look(ctx, match, [match.to_move or 0]))
    return turn if ctx.caller.is_console else msg('The bot would play: "{orders}"', orders=turn)
