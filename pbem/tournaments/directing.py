"""The GM's commands that set up and run a tournament."""

import json
import re
from contextlib import suppress
from typing import get_args

import msgspec

from pbem.commands.command import Group, Need
from pbem.commands.context import Context
from pbem.commands.params import (
    JSON,
    RULESET,
    TIMING,
    Param,
    rest_of_line,
    word,
)
from pbem.commands.registry import gm_command
from pbem.commands.terms import read_terms, timing_of, unused_name
from pbem.errors import BadInput, Refusal
from pbem.match.match import place_among
from pbem.match.options import read_options
from pbem.match.record import Seat
from pbem.members.membership import enrol, read_players
from pbem.render.layout import Rows
from pbem.rules.registry import Unavailable
from pbem.rules.registry import ruleset as ruleset_named
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of
from pbem.tournaments import entries, words
from pbem.tournaments.entering import begin, overview
from pbem.tournaments.schedule import MOST_ENTRANTS, length_of
from pbem.tournaments.standings import as_json as data_of
from pbem.tournaments.table import Entrant, Format, Tournament, Tournaments, tournament_in

_TOURNAMENT = word("name", "The tournament.")
_LONGEST_NAME = 32  # It leaves room for "-255aa2" in a game's name.
_FORMATS: dict[str, Format] = {each: each for each in get_args(Format)}


def read_tournament(
    ctx: Context,
    ruleset: str,
    format: str,
    table: str | None,
    rounds: str | None,
    players: list[str],
    stays_open: bool,
    options: list[str],
    **timing: str | None,
) -> Tournament:
    name, chosen, clock = _read_name(ctx), read_options(options), timing_of(ctx, **timing)
    if (kind := _FORMATS.get(format.lower())) is None:
        raise BadInput(not_one_of("format", format, _FORMATS))
    if rounds is not None and kind == "knockout":
        raise BadInput(msg("A knockout goes on until it has a winner, so it takes no --rounds."))
    try:
        rules = ruleset_named(ruleset)
    except Unavailable as error:
        raise BadInput(error.message) from None
    sizes = [size for size in rules.players if size > 1]
    size = _read_number("--table", table) or min(sizes, default=2)
    if size not in sizes:
        raise BadInput(not_one_of("table size", str(size), map(str, sizes)))
    terms = read_terms(ctx, ruleset, size, chosen, clock)
    setups = {size: terms.setup}
    for smaller in sizes[: sizes.index(size)]:
        with suppress(BadInput):  # An option, such as a map, may rule a size out.
            setups[smaller] = read_terms(ctx, ruleset, smaller, chosen, clock).setup
    tournament = Tournament(
        name=name,
        format=kind,
        ruleset=ruleset.lower(),
        rules_version=rules.version,
        setups={size: msgspec.Raw(msgspec.json.encode(setup)) for size, setup in setups.items()},
        options=terms.options,
        timing=clock,
        rated=terms.rated,
        length=_read_number("--rounds", rounds),
        entrants=tuple(map(Entrant, _read_seats(ctx, players))),
    )
    if players and not stays_open:
        length_of(tournament)
    return tournament


def _read_name(ctx: Context) -> str:
    name, store = unused_name(ctx), ctx.tx.store
    if len(name) > _LONGEST_NAME:
        raise BadInput(msg("A tournament's name can have {n} characters.", n=_LONGEST_NAME))
    for other in (*store.games.names(), *store.files.stems(), *sorted(ctx.tx.other_names())):
        if (tournament_in(other) or "").lower() == name.lower():
            raise Refusal(
                msg(
                    "The tournament's games would need the name {game}, which is taken.", game=other
                )
            )
    return name


def _read_number(flag: str, text: str | None) -> int | None:
    if text is not None and not re.fullmatch("[1-9][0-9]{0,2}", text):
        raise BadInput(msg("{flag} needs a number from 1 to 999.", flag=flag))
    return int(text) if text else None


def _read_seats(ctx: Context, players: list[str]) -> list[Seat]:
    if len(players) > MOST_ENTRANTS:
        raise BadInput(msg("A tournament can have {n} entrants.", n=MOST_ENTRANTS))
    return read_players(ctx, players)


@gm_command(
    "tournament",
    msg("Start a tournament with the players given, or else open it for entries."),
    Group.TOURNAMENTS,
    RULESET,
    word("name", "Letters, digits, - and _. Its games are NAME-1a, NAME-1b and so on."),
    Param(
        "format",
        "How the players are paired.",
        "option",
        "--format",
        "league|swiss|knockout",
        required=True,
    ),
    Param("table", "Players in each game. By default the fewest.", "option", "--table", "N"),
    Param(
        "rounds", "Of a league or Swiss. By default it suits the field.", "option", "--rounds", "N"
    ),
    Param(
        "players",
        "A member, 'Ann <ann@example.org>' or bot. The best seed first.",
        "options",
        "--player",
        "PLAYER",
    ),
    Param("stays_open", "Wait for more entries, although players are given.", "flag", "--open"),
    Param("options", "An option of the ruleset. Repeatable.", "options", "--option", "KEY=VALUE"),
    *TIMING,
    check=read_tournament,
)
def create(
    ctx: Context,
    ruleset: str,
    format: str,
    table: str | None,
    rounds: str | None,
    players: list[str],
    stays_open: bool,
    options: list[str],
    **timing: str | None,
) -> str:
    tournament = read_tournament(
        ctx, ruleset, format, table, rounds, players, stays_open, options, **timing
    )
    for entrant in tournament.entrants:
        enrol(ctx.tx, entrant.seat)
    if players and not stays_open:
        return begin(ctx, tournament)
    Tournaments(ctx.tx.store).put(tournament)
    words.tell_all(ctx.tx, tournament, words.entered(tournament), msg("You are entered"))
    return msg(
        'Opened the tournament {name}. Members enter with "join {name}", and you start it with '
        '"begin {name}".',
        name=tournament.name,
    )


def to_withdraw(ctx: Context, player: str) -> tuple[Tournament, int]:
    tournament = entries.unfinished(entries.find(ctx.tx, ctx.game or ""))
    return tournament, tournament.staying[
        place_among(player, [tournament.entrants[i].seat for i in tournament.staying])
    ]


@gm_command(
    "withdraw",
    msg("Take a player out of a tournament. They resign its running game."),
    Group.TOURNAMENTS,
    _TOURNAMENT,
    rest_of_line("player", "An entrant's name or address."),
    check=to_withdraw,
)
def withdraw(ctx: Context, player: str) -> str:
    tournament, index = to_withdraw(ctx, player)
    seat = tournament.entrants[index].seat
    if seat.address:
        games = tournament.running_games(index)
        text = msg("The GM has withdrawn you from the tournament {name}.", name=tournament.name)
        ctx.tx.tell(seat.address, games[-1] if games else tournament.name, text, msg("Withdrawn"))
    entries.withdraw(ctx.tx, tournament, index)
    return msg("Withdrew {player} from {name}.", player=seat.name, name=tournament.name)


@gm_command(
    "standings",
    msg("See a tournament's table and games."),
    Group.TOURNAMENTS,
    _TOURNAMENT._replace(required=False),
    JSON,
    need=Need.NOTHING,
)
def standings(ctx: Context, as_json: bool) -> Rows | str:
    tournaments = Tournaments(ctx.tx.store)
    tournament = (
        (tournaments.of_game(ctx.game) or entries.find(ctx.tx, ctx.game)) if ctx.game else None
    )
    if as_json:
        return json.dumps(
            data_of(tournament) if tournament else [data_of(each) for each in tournaments.all()]
        )
    return words.report(tournament) if tournament else overview(tournaments.all())
