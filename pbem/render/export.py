"""One self-contained page that steps through a game, as a spectator may see it."""

import base64

from msgspec.structs import replace

from pbem.game import replay
from pbem.game.match import Match
from pbem.game.view import history, view_of, visible_seats
from pbem.render.report import Board
from pbem.render.templates import Templates


def replay_page(templates: Templates, match: Match) -> str:
    seats = visible_seats(match, None)
    with_scores = match.over or match.rules.open_scores()
    steps = []
    for turn, state in enumerate(replay.states(match)):
        acts = [act for act in match.game.acts if act.turn == turn]
        game = replace(match.game, state=state, log=match.game.log[:turn], acts=acts, ended=None)
        then = Match(game)
        board = Board(templates, then.rules, view_of(then, None))
        steps.append(
            {
                "news": history(then, seats, turn),
                "board": "\n".join(board.lines),
                "facts": board.facts,
                "picture": board.png and base64.b64encode(board.png).decode(),
                "scores": list(then.rules.scores(state)) if with_scores else None,
            }
        )
    view = view_of(match, None)
    headline = templates.render("headline.txt.j2", game=view, preview=False)
    return templates.render("export.html.j2", game=view, headline=headline, steps=steps)
