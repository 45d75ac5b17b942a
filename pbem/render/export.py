"""Building one self-contained page that steps through a game, as a spectator may see it."""

from functools import partial

from pbem.match import replay
from pbem.match.match import Match
from pbem.match.view import News, history, view_of, visible_seats
from pbem.render.board import Board
from pbem.render.catalogue import ENGLISH, translate
from pbem.render.film import Film
from pbem.render.sections import Sections
from pbem.render.templates import Templates
from pbem.render.webpage import data_url, drawn, web_page
from pbem.rules.umpired import UMPIRE

_EXPORT = "export.html.j2"


def replay_page(
    templates: Templates, match: Match, language: str = ENGLISH, club: str | None = None
) -> str:
    """Render a game's replay. Given the name of a `club`, it links to that club's other pages."""
    seats = visible_seats(match, None)
    with_scores = match.rules.keeps_score and (match.over or match.rules.open_scores())
    with_pictures = club is None and templates.is_overridden(_EXPORT)  # Ours has only the film.
    film, steps = Film(), []
    for turn, state in enumerate(replay.states(match)):
        if match.is_umpired and turn and match.game.log[turn - 1].seat != UMPIRE:
            continue  # Only its reports are public.
        acts = tuple(act for act in match.game.acts if act.turn == turn)
        then = match.changed(state=state, log=match.game.log[:turn], acts=acts)
        then = then.changed(ended=None, ruling=None)
        board = Board(templates, then.rules, view_of(then, None), language)
        news = history(then, seats, turn)
        image = drawn(match.name, partial(then.rules.picture, then.table))
        steps.append(
            {
                "news": [
                    News(*(translate(part, language, match.game.ruleset) for part in item))
                    for item in news
                ],
                "board": "\n".join(board.lines),
                "facts": board.facts,
                "picture": data_url(image).partition(",")[2] if image and with_pictures else None,
                "frame": film.add(image),
                "scores": list(then.rules.scores(state)) if with_scores else None,
            }
        )
    view = view_of(match, None)
    sections = Sections(templates, match.rules, view, language)
    return web_page(
        templates,
        _EXPORT if club is None else "web/replay.html.j2",
        language,
        game=view,
        headline=sections.headline,
        sections=sections,
        steps=steps,
        keeps_score=match.rules.keeps_score,
        film=film.finish(),
        club=club,
        root="../",
    )
