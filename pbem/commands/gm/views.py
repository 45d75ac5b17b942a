"""The GM's views of games."""

import json
from pathlib import Path
from typing import NamedTuple

from pbem.commands.caller import Call
from pbem.engine.transaction import Sitting
from pbem.errors import BadInput, Refusal
from pbem.game import view
from pbem.render.layout import Rows
from pbem.render.report import Board, Content, Report
from pbem.text.times import moment

MOST_ROWS_BY_MAIL = 200


class Picture(NamedTuple):
    """A file for the command line to write, and anything to print after it."""

    path: Path
    png: bytes
    text: str


def list_(call: Call, as_json: bool) -> Rows | str:
    desk, games = call.desk, call.desk.store.games.all()
    if as_json:
        return json.dumps(
            [
                {
                    "name": game.name,
                    "ruleset": game.ruleset,
                    "turn": game.turn,
                    "over": game.status == "over",
                    "paused": game.status == "paused",
                    "held": game.held is not None,
                    "players": game.players,
                    "to_move": [game.waiting] if game.waiting else [],
                }
                for game in games
            ]
        )
    zone = (call.address and call.person.zone) or desk.settings.timezone
    if call.address:
        games = sorted(games, key=lambda game: game.status == "over")[:MOST_ROWS_BY_MAIL]
    rows: list[tuple[str, ...]] = []
    for game in games:
        deadline = desk.deadline_of(game.clock) if game.clock.stopped_since is None else None
        state = "held" if game.held else game.status
        due = moment(deadline, zone) if deadline else ""
        rows.append((game.name, game.ruleset, str(game.turn), state, game.waiting or "", due))
    rows += [
        (lobby.name, lobby.ruleset, "", "open", "players", "") for lobby in desk.store.lobbies.all()
    ]
    return Rows(
        ("Game", "ruleset", "turn", "state", "waiting for", "deadline"), rows, "No games yet."
    )


def _note_look(call: Call, sitting: Sitting, seats: list[int]) -> None:
    """A GM who has a seat cannot look at hidden hands unnoticed."""
    match = sitting.match
    gms = [call.address] if call.address else call.desk.settings.gms
    seated = [seat for seat in map(match.seat_of, gms) if seat]
    if not seated or all(set(seats) <= set(view.visible_seats(match, own)) for own in seated):
        return
    call.confirm()
    whose = ", ".join(match.names[seat] for seat in seats)
    text = f"A GM who has a seat in this game looked at the hand of: {whose}."
    if not any(act.turn == match.turn and act.text == text for act in match.game.acts):
        call.desk.announce(sitting, text)


def show(
    call: Call, name: str, player: str | None, everything: bool, as_json: bool, png: str | None
) -> Picture | str | None:
    if player and everything:
        raise BadInput("Give --as or --all, not both.")
    desk, sitting = call.desk, call.open(name)
    match, templates = sitting.match, desk.office.templates
    seat = match.seat_named(player) if player else None
    _note_look(call, sitting, view.visible_seats(match, seat, everything))
    if call.address:
        call.reply.look = (seat, everything) if seat or everything else None
        return None
    text = json.dumps(view.as_json(match, seat, everything)) if as_json else ""
    if as_json and not png:
        return text
    seen = view.view_of(match, seat, everything)
    board = Board(templates, match.rules, seen)
    if png:
        if board.png is None:
            raise Refusal(f"{seen.title} has no picture of this position.")
        return Picture(Path(png), board.png, text)
    deadline = None if seen.paused else desk.deadline_of(sitting.clock)
    content = Content(
        view=seen,
        board=board,
        news=view.news_for(match, seat, everything),
        deadline=desk.when(deadline) if deadline else None,
    )
    return Report(templates, content).text(for_mail=False).rstrip()


def hint(call: Call, name: str) -> str:
    sitting = call.running(name)
    _note_look(call, sitting, [sitting.match.to_move or 0])
    turn = sitting.match.bot_turn()
    return f'The bot would play: "{turn}"' if call.address else turn
