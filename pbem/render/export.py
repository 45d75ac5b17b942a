"""One self-contained page that steps through a game, as a spectator may see it."""

import base64

from pbem.game import replay
from pbem.game.match import Match
from pbem.game.view import News, history, view_of, visible_seats
from pbem.render.catalogue import ENGLISH, translate
from pbem.render.report import Board
from pbem.render.templates import Templates


def replay_page(templates: Templates, match: Match, language: str = ENGLISH) -> str:
    seats = visible_seats(match, None)
    with_scores = match.over or match.rules.open_scores()
    steps = []
    for turn, state in enumerate(replay.states(match)):
        acts = tuple(act for act in match.game.acts if act.turn == turn)
        then = match.changed(state=state, log=match.game.log[:turn], acts=acts, ended=None)
        board = Board(templates, then.rules, view_of(then, None), language)
        news = history(then, seats, turn)
        steps.append(
            {
                "news": [News(*(translate(part, language) for part in item)) for item in news],
                "board": "\n".join(board.lines),
                "facts": board.facts,
                "picture": board.png and base64.b64encode(board.png).decode(),
                "scores": list(then.rules.scores(state)) if with_scores else None,
            }
        )
    view = view_of(match, None)
    headline = templates.render("headline.txt.j2", language, game=view, preview=False)
    return templates.render("export.html.j2", language, game=view, headline=headline, steps=steps)
