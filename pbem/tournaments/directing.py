"""The GM's commands that set up and run a tournament."""

import json
import re
from contextlib import suppress
from typing import Annotated, Unpack, get_args

import msgspec

from pbem.commands.command import Checked, Group, Need, gm_command
from pbem.commands.context import Context
from pbem.commands.params import (
    Json,
    Options,
    Param,
    Players,
    Ruleset,
    Someone,
    TimingOptions,
)
from pbem.commands.terms import read_terms, ruleset_given, timing_of, unused_name
from pbem.errors import BadInput, Refusal
from pbem.match.match import place_among
from pbem.match.options import read_options
from pbem.members.membership import enrol, read_players
from pbem.render.layout import Rows
from pbem.text.messages import joined, msg
from pbem.text.spelling import not_one_of
from pbem.tournaments import crosstable, entries, words
from pbem.tournaments.entering import begin, overview
from pbem.tournaments.schedule import MOST_ENTRANTS, length_of
from pbem.tournaments.standings import as_json as data_of
from pbem.tournaments.table import Entrant, Format, Tournament, Tournaments, tournament_in

_LONGEST_NAME = 32  # It leaves room for "-255aa2" in a game's name.
_FORMATS: dict[str, Format] = {each: each for each in get_args(Format)}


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


@gm_command(
    "tournament",
    msg("Start a tournament with the players given, or else open it for entries."),
    Group.TOURNAMENTS,
)
def create(
    ctx: Context,
    ruleset: Ruleset,
    name: Annotated[str, Param("Letters, digits, - and _. Its games are NAME-1a and so on.")],
    format: Annotated[str, Param("How the players are paired.", "--format league|swiss|knockout")],
    table: Annotated[str | None, Param("Players in each game.", "--table N")] = None,
    rounds: Annotated[str | None, Param("Of a league or Swiss.", "--rounds N")] = None,
    players: Players = (),
    stays_open: Annotated[bool, Param("Wait for more entries than these.", "--open")] = False,
    at_once: Annotated[bool, Param("Start all of a league's games at once.", "--at-once")] = False,
    options: Options = (),
    **timing: Unpack[TimingOptions],
) -> Checked[str]:
    name, chosen, pace = _read_name(ctx), read_options(options), timing_of(ctx.tx.settings, timing)
    if (kind := _FORMATS.get(format.lower())) is None:
        raise BadInput(not_one_of("format", format, _FORMATS))
    if rounds is not None and kind == "knockout":
        raise BadInput(msg("A knockout goes on until it has a winner, so it takes no --rounds."))
    if at_once and kind != "league":
        raise BadInput(msg("Only a league can start at once. Other rounds depend on results."))
    if len(players) > MOST_ENTRANTS:
        raise BadInput(msg("A tournament can have {n} entrants.", n=MOST_ENTRANTS))
    rules = ruleset_given(ruleset)
    sizes = [size for size in rules.players if size > 1]
    if (size := _read_number("--table", table) or min(sizes, default=2)) not in sizes:
        raise BadInput(not_one_of("table size", str(size), map(str, sizes)))
    terms = read_terms(ctx, ruleset, size, chosen, pace)
    setups = {size: terms.setup}
    for smaller in sizes[: sizes.index(size)]:
        with suppress(BadInput):  # An option, such as a map, may rule a size out.
            setups[smaller] = read_terms(ctx, ruleset, smaller, chosen, pace).setup
    tournament = Tournament(
        name=name,
        format=kind,
        ruleset=ruleset.lower(),
        rules_version=rules.version,
        setups={size: msgspec.Raw(msgspec.json.encode(setup)) for size, setup in setups.items()},
        options=terms.options,
        timing=pace,
        rated=terms.rated,
        length=_read_number("--rounds", rounds),
        entrants=tuple(map(Entrant, read_players(ctx, players))),
        at_once=at_once,
        edition=2,
    )
    if begins := players and not stays_open:
        length_of(tournament)
    yield None
    for entrant in tournament.entrants:
        enrol(ctx.tx, entrant.seat)
    if begins:
        return (yield from begin(ctx, tournament))
    Tournaments(ctx.tx.store).put(tournament)
    words.tell_all(ctx.tx, tournament, words.entered(tournament), msg("You are entered"))
    words.advertise(ctx.tx, tournament)
    return msg(
        'Opened the tournament {name}. Members enter with "join {name}", and you start it with '
        '"begin {name}".',
        name=tournament.name,
    )


@gm_command(
    "withdraw",
    msg("Take a player out of a tournament. They resign its running game."),
    Group.TOURNAMENTS,
)
def withdraw(
    ctx: Context, name: Annotated[str, Param("The tournament.")], player: Someone
) -> Checked[str]:
    tournament = entries.unfinished(entries.find(ctx.tx, name))
    seats = [tournament.entrants[index].seat for index in tournament.staying]
    seat = tournament.entrants[index := tournament.staying[place_among(player, seats)]].seat
    yield None
    if seat.address:
        games = tournament.running_games(index)
        text = msg("The GM has withdrawn you from the tournament {name}.", name=tournament.name)
        ctx.tx.tell(seat.address, games[-1] if games else tournament.name, text, msg("Withdrawn"))
    entries.withdraw(ctx.tx, tournament, index)
    return msg("Withdrew {player} from {name}.", player=seat.name, name=tournament.name)


@gm_command(
    "standings", msg("See a tournament's table and games."), Group.TOURNAMENTS, Need.NOTHING
)
def standings(
    ctx: Context,
    name: Annotated[str | None, Param("The tournament.")] = None,
    as_json: Json = False,
) -> Rows | str:
    tournaments = Tournaments(ctx.tx.store)
    tournament = (
        (tournaments.of_game(ctx.game) or entries.find(ctx.tx, ctx.game)) if ctx.game else None
    )
    if as_json:
        return json.dumps(
            data_of(tournament) if tournament else [data_of(each) for each in tournaments.all()]
        )
    if tournament is None:
        return overview(tournaments.all())
    return joined([words.report(tournament), crosstable.as_text(tournament)], "\n\n")
