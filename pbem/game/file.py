"""A game as YAML text, and back."""

from functools import cache
from typing import NamedTuple, cast

import msgspec
from msgspec.structs import replace

from pbem.game.match import Match
from pbem.game.options import clash
from pbem.game.record import FORMAT, AnyGame, Game
from pbem.rules.registry import ruleset
from pbem.text.yaml_nodes import Fault, Node, parse
from pbem.text.yaml_read import convert, faults_in
from pbem.text.yaml_write import block, flow

_LOG = "\nlog:\n"
_END = "end_of_file: true\n"  # A file that was cut short is often still valid YAML.


class Written(NamedTuple):
    """An earlier text of the same game, whose first `turns` log lines still hold."""

    text: str
    turns: int


@cache
def game_type(name: str) -> type[AnyGame]:
    rules = ruleset(name)
    return cast(type[AnyGame], Game[rules.setup_type, rules.state_type])  # type: ignore[name-defined]


def dump(game: AnyGame, earlier: Written | None = None) -> str:
    head = msgspec.to_builtins(replace(game, log=[]))
    del head["log"]
    # Writing only the new log lines makes a late turn as cheap as an early one.
    kept = earlier.text[earlier.text.rindex(_LOG) + len(_LOG) : -len(_END)] if earlier else ""
    added = msgspec.to_builtins(game.log[earlier.turns if earlier else 0 :])
    return "".join(["\n".join(block(head)), _LOG, kept, *(f"  - {flow(e)}\n" for e in added), _END])


def without_addresses(game: AnyGame) -> str:
    seats = [replace(seat, address=None, queue=[]) for seat in game.seats]
    return dump(replace(game, seats=seats, watchers=[]))


def load(data: bytes, source: str) -> Match:
    """Raises `BadInput` naming the line, or `Unavailable` for a missing ruleset."""
    with faults_in(source):
        root = parse(data)
        if not isinstance(root.value, dict):
            raise Fault(root.line, "this is not a game file")
        keys = {key.lower(): node for key, node in root.value.items()}
        if "format" in keys and (found := convert(keys["format"], int)) != FORMAT:
            raise Fault(keys["format"].line, f"format {found} is unknown here; upgrade pbem")
        for key in ("format", "ruleset"):
            if key not in keys:
                raise Fault(root.line, f'this is not a game file: the key "{key}" is missing')
        end = keys.pop("end_of_file", None)
        if end is None or str(end.value).lower() != "true":
            last = data.count(b"\n") + 1
            raise Fault(last, f'the file is cut short: its last line must be "{_END.strip()}"')
        kind = game_type(convert(keys["ruleset"], str).lower())
        match = Match(convert(root._replace(value=keys), kind))
        _check(match, keys)
        return match


def _check(match: Match, keys: dict[str, Node]) -> None:
    game = match.game

    def require(condition: object, key: str, message: str) -> None:
        if not condition:
            raise Fault(keys[key].line, f"{key}: {message}")

    require(game.rules_version <= match.rules.version, "rules_version", "upgrade the ruleset")
    require(not (fault := clash(game.seats)), "seats", fault or "")
    require(not any(s.bot and s.address for s in game.seats), "seats", "a bot has no address")
    try:
        match.rules.check(game.state)
        players = len(match.rules.scores(game.state))
        match.rules.table(game.state)
    except (ValueError, LookupError) as error:
        raise Fault(keys["state"].line, f"state: {error}") from None
    require(players == len(game.seats), "seats", f"the state has {players} players")
    for number, entry in enumerate(game.log, 1):
        require(entry.turn == number, "log", f"turn {number} is missing or out of order")
        require(entry.seat in match.seats, "log", f"turn {number} names no seat of this game")
    if game.undo:
        require(game.undo.to < match.turn and game.undo.seat in match.seats, "undo", "no such turn")
