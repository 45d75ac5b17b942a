"""The contract that every ruleset must meet, for a plug-in's own tests to call."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from pbem.commands.grammar import read_stored
from pbem.errors import Refusal
from pbem.game import file, play, replay, steps, view
from pbem.game.match import Match
from pbem.game.options import configure
from pbem.game.record import LoggedEvent, Seat, Timing
from pbem.render.layout import WIDTH
from pbem.render.report import Board, Content, Report
from pbem.render.templates import Templates
from pbem.rules import Dice
from pbem.text.yaml_read import read_file

__all__ = ["check_contract"]

T = TypeVar("T")
_MOST_TURNS = 20_000
_CLOSE_LOOKS = 4  # Positions in each game at which files and mails are checked, besides the ends.
_TEMPLATES = Templates(None)


def check_contract(
    ruleset: str,
    players: int,
    options: Mapping[str, str] | None = None,
    *,
    pieces: Callable[[Any], object],
    disguise: Callable[[Any, int | None, Dice], Any],
    games: int = 2,
) -> None:
    """Play seeded random games of an installed ruleset, and raise `AssertionError` on a breach.

    `pieces(state)` counts everything that play must conserve. `disguise(state, seat, dice)`
    returns a state that differs only in what that seat (None for a spectator) may not know.
    """
    chosen = dict(options or {})
    setup = configure(ruleset, players, chosen, _read)
    for number in range(games):
        seats = [Seat(f"P{n}", f"p{n}@example.org") for n in range(1, players + 1)]
        seed = f"{ruleset} {players} {sorted(chosen.items())} {number}"
        terms = play.Terms(ruleset, chosen, setup, Timing("3d", "1d", "bot"))
        match = play.start("contract", terms, seats, seed, at="")
        dice = Dice(match.game.seed, "contract")
        match, states = _play(match, pieces, dice)
        _require(replay.verify(match) == [], "a replay differs from the stored state")
        _require(match.winners, "the game ended without a winner")
        turns = {0, match.turn, *(dice.below(match.turn) for _ in range(_CLOSE_LOOKS))}
        for turn in sorted(turns):
            then = Match(replace(match.game, state=states[turn], log=match.game.log[:turn]))
            _check_file(then)
            if not then.over:
                _check_steps(then, match.game.log[turn].orders, Dice(seed, f"steps {turn}"))
            for seat in (None, *then.seats):
                _check_secrets(then, seat, disguise, dice)


def _read(path: str | Path, kind: type[T], /) -> T:
    return read_file(Path(path), kind)


def _require(condition: object, breach: str) -> None:
    if not condition:
        raise AssertionError(breach)


def _play(match: Match, pieces: Callable[[Any], object], dice: Dice) -> tuple[Match, list[object]]:
    """Returns one random game at its end, and its every state."""
    rules, states = match.rules, [match.game.state]
    census = pieces(match.game.state)
    while seat := match.to_move:
        state, where = match.game.state, f"after turn {match.turn}"
        _require(match.turn < _MOST_TURNS, f"the game did not end in {_MOST_TURNS} turns")
        before = msgspec.json.encode(state)
        if match.turn:
            _try_old_turn(match, dice)
        choose = rules.bot if dice.below(8) == 0 else rules.any_turn
        orders = match.read_orders(
            rules.forced(state) or choose(match.table, match.hand(seat), dice)
        )
        _require(rules.parse(", ".join(orders)) == orders, f"{orders} does not round-trip")
        _require(not re.search(r': |"', "".join(orders)), f'{orders} holds ": " or a quote')
        match = play.play(match, seat, orders, "player", play.Occasion("", f"{match.turn:08x}"))
        _require(msgspec.json.encode(state) == before, f"apply changed the old state {where}")
        _require(pieces(match.game.state) == census, f"pieces were not conserved {where}")
        states.append(match.game.state)
    return match, states


def _try_old_turn(match: Match, dice: Dice) -> None:
    """An earlier turn is usually illegal now, and must then be refused before any draw."""
    orders, unused = match.read_orders(dice.choice(match.game.log).orders), Dice("unused")
    try:
        match.rules.apply(match.game.state, orders, unused)
    except Refusal:
        _require(not unused.draws, f"{orders} was refused after drawing dice")


def _check_file(match: Match) -> None:
    loaded = file.load(file.dump(match.game).encode(), "the game file").game
    stored = msgspec.json.decode(
        msgspec.json.encode(match.game), type=file.game_type(loaded.ruleset)
    )
    _require(loaded == stored == match.game, f"the file does not round-trip at turn {match.turn}")


def _check_steps(match: Match, played: str, dice: Dice) -> None:
    """Random steps lead to a legal turn, and the turn that was played can be tapped out."""
    if match.rules.steps(match.table, match.hand(match.to_move or 1), ()) is None:
        return
    where, taken = f"after turn {match.turn}", list[str]()
    _require(_can_be_tapped(match, played, []), f'no steps lead to "{played}" {where}')
    while True:
        progress, so_far = steps.progress_after(match, taken), f"the steps {taken} {where}"
        _require(len(taken) <= steps.MOST_STEPS, f"{so_far} never end")
        _require(progress.whole or progress.steps, f"{so_far} lead nowhere")
        _require(progress.whole == _is_legal(match, taken), f"whole is wrong for {so_far}")
        orders = [step.order for step in progress.steps]
        _require(len(set(orders)) == len(orders), f"an order is offered twice after {so_far}")
        places = {step.place for step in progress.steps if step.place}
        _require(len({p.name for p in places}) == len(places), f"two places share a name {where}")
        for place in places:
            _require(all(0 <= n <= 1 for n in place[1:5]), f"{place} is off the picture")
        if progress.table is not None:
            match.rules.picture(progress.table)
        if not orders:
            return
        taken.append(dice.choice(orders))


def _is_legal(match: Match, taken: list[str]) -> bool:
    try:
        play.check_legal(match, match.to_move or 1, match.read_orders(", ".join(taken)))
    except Refusal:
        return False
    return True


def _can_be_tapped(match: Match, turn: str, taken: list[str]) -> bool:
    progress = steps.progress_after(match, taken)
    if steps.as_turn(match, taken) == turn:
        return progress.whole
    longer = ([*taken, step.order] for step in progress.steps)
    return len(taken) < steps.MOST_STEPS and any(
        _can_be_tapped(match, turn, each)
        for each in longer
        if turn.startswith(steps.as_turn(match, each))
    )


def _everything_sent(match: Match, seat: int | None) -> list[object]:
    seen = view.view_of(match, seat)
    board = Board(_TEMPLATES, match.rules, seen)
    report = Report(_TEMPLATES, Content(view=seen, board=board, news=view.news_for(match, seat)))
    text = report.text()
    _require(text.isascii(), "the mail is not ASCII")
    _require(max(map(len, text.splitlines())) <= WIDTH, f"the board is over {WIDTH} columns wide")
    commands = read_stored(text.splitlines(), match.game.ruleset, is_gm=True)
    _require(not commands, f"the mail reads as commands: {[found.text for found in commands]}")
    html = report.html("cid:board", "judge@example.org", "Re: contract")
    history = view.history(match, view.visible_seats(match, seat))
    return [seen, text, html, history, view.as_json(match, seat, everything=False)]


def _check_secrets(
    match: Match, seat: int | None, disguise: Callable[[Any, int | None, Dice], Any], dice: Dice
) -> None:
    sent = _everything_sent(match, seat)
    if match.over:
        return
    seats, game = view.visible_seats(match, seat), match.game
    hidden = LoggedEvent("SECRET", (), {"secret": 1})
    log = [
        replace(entry, events=tuple(e if view.heard([e], seats) else hidden for e in entry.events))
        for entry in game.log
    ]
    twin = Match(
        replace(game, state=disguise(game.state, seat, dice), log=tuple(log), seed="another")
    )
    # The view holds the table and hands, from which alone pictures and the bot's turn are made.
    breach = f"what seat {seat} is sent after turn {match.turn} depends on a secret"
    _require(_everything_sent(twin, seat) == sent, breach)
