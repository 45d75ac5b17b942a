"""The contract that every ruleset must meet, for a plug-in's own tests to call."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from pbem.errors import Refusal
from pbem.match import file, play, replay, view
from pbem.match.match import Match
from pbem.match.options import configure
from pbem.match.record import Seat, Timing
from pbem.rules import Dice, SealedRules
from pbem.testing.breach import require
from pbem.testing.secrets import check_orders, check_secrets
from pbem.testing.tapping import check_steps
from pbem.text.yaml_read import read_file

__all__ = ["check_contract"]

T = TypeVar("T")
_MOST_TURNS = 20_000
_CLOSE_LOOKS = 4  # Positions in each game at which files and mails are checked, besides the ends.
_ORDER_LOOKS = 30  # The first rounds, whose orders are disguised.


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
        positions = _play(match, pieces, dice)
        match = positions[-1]
        require(replay.verify(match) == [], "a replay differs from the stored state")
        _check_result(match)
        rounds = [then for then in positions if not any(s.sealed for s in then.game.seats)]
        for before, after in pairwise(rounds[:_ORDER_LOOKS]):
            check_orders(before, after.game.log[before.turn :], disguise, dice)
        last = len(positions) - 1
        for index in sorted({0, 1, last, *(dice.below(last) for _ in range(_CLOSE_LOOKS))}):
            _check_file(then := positions[index])
            for entry in match.game.log[then.turn : then.turn + len(then.acting)]:
                check_steps(then, entry.seat, entry.orders, Dice(seed, f"steps {entry.turn}"))
            for seat in (None, *then.seats):
                check_secrets(then, seat, disguise, dice)


def _read(path: str | Path, kind: type[T], /) -> T:
    return read_file(Path(path), kind)


def _play(match: Match, pieces: Callable[[Any], object], dice: Dice) -> list[Match]:
    """One random game, as it stood at the start and after each seat's orders."""
    rules, positions = match.rules, [match]
    census = pieces(match.game.state)
    while match.movers:
        seat = dice.choice(match.movers) if match.is_sealed else match.movers[0]
        state, where = match.game.state, f"after turn {match.turn}"
        require(match.turn < _MOST_TURNS, f"the game did not end in {_MOST_TURNS} turns")
        before = msgspec.json.encode(state)
        if match.turn and not match.is_sealed:
            _try_old_turn(match, seat, dice)
        orders = play.settled(match, seat, match.read_orders(_some_turn(match, seat, dice)))
        again = play.settled(match, seat, rules.parse(", ".join(orders)))
        require(again == orders, f"{orders} does not round-trip")
        require(not re.search(r': |"', "".join(orders)), f'{orders} holds ": " or a quote')
        salt = f"{len(positions) - 1:08x}"
        match = play.play(match, seat, orders, "player", play.Occasion("", salt))
        require(msgspec.json.encode(state) == before, f"apply changed the old state {where}")
        require(pieces(match.game.state) == census, f"pieces were not conserved {where}")
        positions.append(match)
    return positions


def _some_turn(match: Match, seat: int, dice: Dice) -> str:
    rules, pick = match.rules, dice.below(8)
    choose = rules.bot if pick == 0 else rules.any_turn
    if isinstance(rules, SealedRules):
        choose = rules.default_orders if pick == 1 else choose
    elif forced := rules.forced(match.game.state):
        return forced
    return choose(match.table, match.hand(seat), dice)


def _try_old_turn(match: Match, seat: int, dice: Dice) -> None:
    """An earlier turn is usually illegal now, and must then be refused before any draw."""
    orders, unused = match.read_orders(dice.choice(match.game.log).orders), Dice("unused")
    try:
        match.rules.apply(match.game.state, play.settled(match, seat, orders), unused)
    except Refusal:
        require(not unused.draws, f"{orders} was refused after drawing dice")


def _check_result(match: Match) -> None:
    result = match.rules.final_result(match.game.state)
    places = dict(enumerate(result.places, 1))
    require(places.keys() == match.seats.keys(), "the result lacks a place for each seat")
    require(result.kind == "none" or 1 in result.places, "nobody came first")
    require(result.kind != "draw" or result.places.count(1) > 1, "a draw has a sole winner")
    for team in result.teams:
        require(len({places.get(seat) for seat in team}) == 1, f"the team {team} has two places")
    for format in match.rules.export_formats:
        require(view.exported(match, format), f"the {format} file is empty")


def _check_file(match: Match) -> None:
    loaded = file.load(file.dump(match.game).encode(), "the game file").game
    stored = msgspec.json.decode(
        msgspec.json.encode(match.game), type=file.game_type(loaded.ruleset)
    )
    require(loaded == stored == match.game, f"the file does not round-trip at turn {match.turn}")
