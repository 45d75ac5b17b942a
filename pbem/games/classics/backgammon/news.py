"""What players are told of a move, a roll and the end."""

from pbem.games.classics.backgammon.notation import CONCESSIONS, DOUBLE, TAKE, is_play
from pbem.games.classics.backgammon.position import Setup, State, is_over
from pbem.rules import Event, joined, msg, plural

_BORNE_OFF = {
    1: msg("All fifteen checkers are borne off."),
    2: msg("A gammon: the loser has borne off no checker."),
    3: msg("A backgammon: the loser has borne off none, and has not left the winner's home."),
}


def points_in_words(points: int) -> str:
    return plural("{n} point", "{n} points", points)


def roll_news(state: State, is_told: bool = True) -> Event:
    """A roll that follows the rival's turn is logged with it, but is told with its own play."""
    one, other = state.dice
    text = msg("{name} rolls {one}-{other}.", name=f"{{{state.turn}}}", one=one, other=other)
    if is_told and state.is_crawford and state.is_new:
        text = joined([msg("This is the Crawford game, in which nobody may double."), text])
    return Event(text if is_told else "", facts={"dice": [one, other]})


def news_of(setup: Setup, before: State, move: str, now: State) -> list[Event]:
    told: list[str] = []
    if move == DOUBLE:
        told.append(msg("The cube is offered at {cube}.", cube=2 * now.cube))
    if move == TAKE:
        told.append(msg("{name} has the cube, at {cube}.", name=f"{{{now.owner}}}", cube=now.cube))
    if is_play(move):
        hit = before.seen_by(before.turn).blots - now.seen_by(before.turn).blots
        told += [msg("Hits on {points}.", points=sorted(hit, reverse=True))] if hit else []
    if now.win and setup.match:
        points = points_in_words(now.win.multiple * now.cube)
        told += [_BORNE_OFF[now.win.multiple]] if is_play(move) else []
        told.append(msg("{name} wins {points}.", name=f"{{{now.win.seat}}}", points=points))
        told += [] if is_over(setup, now) else [msg("The next game begins.")]
    return [Event(text) for text in told]


def ending(setup: Setup, state: State) -> str:
    if state.win is None:
        return msg("Nobody has borne off after 500 turns, which is a draw.")
    if setup.match:
        return msg("The match was to {points}.", points=points_in_words(setup.match))
    if state.moves[-1:] and state.moves[-1] in CONCESSIONS.values():
        return msg("The game was given up.")
    return _BORNE_OFF[state.win.multiple]
