"""A tournament as its entrants read it. It names people, and never shows an address."""

from fractions import Fraction

from pbem.rules.registry import working_rulesets
from pbem.text.messages import joined, msg, plural
from pbem.tournaments.standings import Standing, as_number, standings, winners
from pbem.tournaments.table import Fixture, Round, Tournament

FORMATS = {"league": msg("league"), "swiss": msg("Swiss system"), "knockout": msg("knockout")}
_MOST_ROWS = 16  # In a mail that nobody asked for.
_FRACTIONS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}
_FRACTIONS |= {Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}


def figure(points: Fraction) -> str:
    whole, part = divmod(points, 1)
    return f"{whole or ''}{_FRACTIONS[part]}" if part in _FRACTIONS else str(as_number(points))


def kind(cup: Tournament) -> str:
    rules = working_rulesets().get(cup.ruleset)
    return msg(
        "{title}, {format}, tables of {n}",
        title=rules.title if rules else cup.ruleset,
        format=FORMATS[cup.format],
        n=cup.table,
    )


def stage(cup: Tournament) -> str:
    if cup.state == "open":
        return plural("open, with {n} entrant", "open, with {n} entrants", len(cup.entrants))
    if cup.state != "running":
        return msg("over") if cup.state == "over" else msg("called off")
    if cup.length:
        return msg("round {round} of {rounds}", round=len(cup.rounds), rounds=cup.length)
    return msg("round {round}", round=len(cup.rounds))


def heading(cup: Tournament) -> str:
    return msg(
        "TOURNAMENT {name}: {stage} ({kind})", name=cup.name, stage=stage(cup), kind=kind(cup)
    )


def verdict(cup: Tournament, table: list[Standing]) -> str | None:
    if not (names := winners(cup, table)):
        return None
    if len(names) == 1:
        return msg("{name} has won the tournament.", name=names[0])
    return msg("These players share the tournament's first place: {names}.", names=names)


def remark(row: Standing) -> str | None:
    if row.left:
        return msg("withdrawn")
    return msg("out in round {round}", round=row.out_in) if row.out_in else None


def _line(row: Standing) -> str:
    one = 0 < row.points <= 1
    line = msg(
        "No. {place}, {name}: {points} from {games}",
        place=row.place,
        name=row.name,
        points=msg("{figure} point", figure=figure(row.points))
        if one
        else msg("{figure} points", figure=figure(row.points)),
        games=plural("{n} game", "{n} games", row.played),
    )
    return joined([line, remark(row)], ", ")


def excerpt(cup: Tournament, table: list[Standing], reader: int | None) -> str:
    """The top of the table, and the reader's own line."""
    shown = [row for n, row in enumerate(table) if n < _MOST_ROWS or row.entrant == reader]
    more = msg('For the whole table, reply "standings {name}".', name=cup.name)
    return joined([*map(_line, shown), more if len(shown) < len(table) else None], "\n")


def outcome(cup: Tournament, fixture: Fixture) -> str:
    """Its players, with their places once it has a result."""
    result, names = fixture.result, cup.names(fixture.players)
    if result is None or result.kind == "none":
        state = msg("no result") if result or cup.state == "off" else msg("running")
        return msg("{names} ({state})", names=names, state=state)
    ranked = sorted(zip(result.places, names, strict=False))
    if ranked[0][0] == ranked[-1][0]:
        return msg("{names} ({state})", names=names, state=msg("a tie"))
    if len(ranked) == 2:
        return msg("{winner} beat {loser}", winner=ranked[0][1], loser=ranked[1][1])
    return ", ".join(f"{place}. {name}" for place, name in ranked)


def idle(cup: Tournament, played: Round) -> str | None:
    names = cup.names(played.byes + played.walkovers)
    return msg("Without a game in this round: {names}.", names=names) if names else None


def entered(cup: Tournament) -> str:
    text = msg(
        "You are entered. You get a mail when the GM starts the tournament. To withdraw, reply "
        '"leave {name}".',
        name=cup.name,
    )
    return joined([heading(cup), text, cup.timing.terms], "\n")


def games(cup: Tournament) -> list[str | None]:
    """A line for each game of the latest round, and for any earlier one that runs again."""
    latest = cup.rounds[-1] if cup.rounds else Round(())
    lines = [
        joined([each.game, outcome(cup, each)], ": ")
        for each in cup.fixtures
        if each in latest.fixtures or each.result is None
    ]
    late = msg("The next games have not started yet.") if cup.is_stalled else None
    return [*lines, idle(cup, latest), late]


def report(cup: Tournament) -> str:
    """The answer to `standings`."""
    if cup.state == "open":
        names = cup.names(cup.staying)
        listed = msg("Entrants: {names}.", names=names) if names else None
        how = msg('To enter, write "join {name}".', name=cup.name)
        return joined([heading(cup), cup.timing.terms, listed, how], "\n")
    table = standings(cup)
    parts = [heading(cup), verdict(cup, table)], [*map(_line, table)], games(cup)
    return joined((joined(part, "\n") for part in parts), "\n\n")
