"""A game as YAML text and as the database's JSON, and back."""

from functools import cache
from typing import NamedTuple, cast

import msgspec
from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.match import upgrade
from pbem.match.bots import LEVELS
from pbem.match.match import Match
from pbem.match.options import clash
from pbem.match.play import check_legal
from pbem.match.record import FORMAT, AnyGame, Game
from pbem.rules.registry import ruleset
from pbem.rules.umpired import UMPIRE
from pbem.text.yaml_nodes import Fault, Node, parse
from pbem.text.yaml_read import convert, faults_in, node_of, plain
from pbem.text.yaml_write import block, flow

LARGEST = 500_000_000  # Bytes. An umpired game holds all its orders and reports.
_LOG = "\nlog:\n"
_END = "end_of_file: true\n"  # A file that was cut short is often still valid YAML.


class Written(NamedTuple):
    """An earlier text of the same game, whose first `turns` log lines still hold."""

    text: str
    turns: int


class _Versions(msgspec.Struct):
    format: int
    rules_version: int


@cache
def game_type(name: str) -> type[AnyGame]:
    rules = ruleset(name)
    return cast(type[AnyGame], Game[rules.setup_type, rules.state_type])  # type: ignore[name-defined]


def dump(game: AnyGame, earlier: Written | None = None) -> str:
    head = msgspec.to_builtins(replace(game, log=()))
    del head["log"]
    # Writing only the new log lines makes a late turn as cheap as an early one.
    kept = earlier.text[earlier.text.rindex(_LOG) + len(_LOG) : -len(_END)] if earlier else ""
    added = msgspec.to_builtins(game.log[earlier.turns if earlier else 0 :])
    return "".join(["\n".join(block(head)), _LOG, kept, *(f"  - {flow(e)}\n" for e in added), _END])


def without_addresses(game: AnyGame) -> str:
    seats = tuple(replace(seat.without_plans(), address=None) for seat in game.seats)
    return dump(replace(game, seats=seats, watchers=(), umpire=None))


def encode(game: AnyGame) -> bytes:
    return msgspec.json.encode(game)


def decode(record: bytes, name: str) -> tuple[Match, bool]:
    """A game of this ruleset from the database, and whether it had to be upgraded."""
    rules, stored = ruleset(name), msgspec.json.decode(record, type=_Versions)
    if is_old := not upgrade.is_current(stored.format, stored.rules_version, rules):
        record = msgspec.json.encode(upgrade.upgraded(msgspec.json.decode(record), rules))
    return Match(msgspec.json.decode(record, type=game_type(name))), is_old


def load(data: bytes, source: str) -> Match:
    """Read a file of any format. Raises `BadInput` naming the line, or `Unavailable`."""
    with faults_in(source):
        root = parse(data)
        if not isinstance(root.value, dict):
            raise Fault(root.line, "this is not a game file")
        keys = {key.lower(): node for key, node in root.value.items()}
        if "format" in keys and not 1 <= (found := convert(keys["format"], int)) <= FORMAT:
            raise Fault(keys["format"].line, f"format {found} is unknown here; upgrade pbem")
        for key in ("format", "ruleset", "rules_version"):
            if key not in keys:
                raise Fault(root.line, f'this is not a game file: the key "{key}" is missing')
        end = keys.pop("end_of_file", None)
        if end is None or str(end.value).lower() != "true":
            last = data.count(b"\n") + 1
            raise Fault(last, f'the file is cut short: its last line must be "{_END.strip()}"')
        name = convert(keys["ruleset"], str).lower()
        keys = _upgraded(keys, name)
        match = Match(convert(root._replace(value=keys), game_type(name)))
        _check(match, keys)
        return match


def _upgraded(keys: dict[str, Node], name: str) -> dict[str, Node]:
    """Upgrade a parsed file. Unchanged keys keep their nodes, so errors still name their line."""
    rules, version = ruleset(name), keys["rules_version"]
    if upgrade.is_current(convert(keys["format"], int), convert(version, int), rules):
        return keys
    # An upgrade only counts the lines of the log, so they stay nodes.
    old = {key: plain(node) if key != "log" else node.value for key, node in keys.items()}
    try:
        new = upgrade.upgraded(old, rules)
    except upgrade.NotUpgraded as error:
        raise Fault(version.line, f"rules_version: {error}") from None
    return {
        key: keys[key] if value == old.get(key) else node_of(value, keys.get(key, version).line)
        for key, value in new.items()
    }


def _check(match: Match, keys: dict[str, Node]) -> None:
    game = match.game

    def require(condition: object, key: str, message: str) -> None:
        if not condition:
            raise Fault(keys[key].line, f"{key}: {message}")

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
        is_report = match.is_umpired and entry.seat == UMPIRE
        require(
            is_report or entry.seat in match.seats,
            "log",
            f"turn {number} names no seat of this game",
        )
    require(all(act.redealt <= len(game.later_seeds) for act in game.acts), "acts", "no such seed")
    require(all(roll.seed <= len(game.later_seeds) for roll in game.rolls), "rolls", "no such seed")
    require(all(roll.seat in match.seats for roll in game.rolls), "rolls", "no such seat")
    require(not match.seat_of(game.umpire), "umpire", "the umpire can have no seat")
    require(all(s.level in (None, *LEVELS) for s in game.seats), "seats", "no such bot level")
    for number, seat in match.seats.items():
        is_paired = all(line and len(line) % 2 == 0 for line in seat.conditions)
        require(is_paired, "seats", "each line of conditions needs a reply to every turn")
        if seat.sealed and not match.over:
            require(match.is_sealed, "seats", "this ruleset has no sealed orders")
            try:
                check_legal(
                    match.changed(paused=False), number, match.read_orders(seat.sealed.orders)
                )
            except Refusal as error:
                require(False, "seats", f"the sealed orders of {seat.name} cannot stand: {error}")
    if game.ruling or game.ended == "ruling":
        is_whole = game.ruling and match.over and len(game.ruling.places) == players
        require(is_whole, "ruling" if game.ruling else "ended", "a ruling gives each seat a place")
    if offer := game.draw_offer:
        is_agreed = offer.agreed and set(offer.agreed) <= match.seats.keys()
        require(is_agreed, "draw_offer", "it must name the seats that have agreed")
    for undo in game.undos:
        require(undo.to < match.turn and undo.seat in match.seats, "undos", "no such turn")
