"""What an umpire does: reading the orders, closing a round, and reporting."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pbem.commands.command import ONE_WORD, Checked, Group, Need, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Game, Json, Param, Someone
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.notices import Notice
from pbem.engine.umpires import umpires_of
from pbem.errors import Refusal
from pbem.gm.games import umpire_named
from pbem.gm.looks import is_secret_from_gm, note_look, seats_of_gms
from pbem.match import rounds
from pbem.match.match import Match
from pbem.members.membership import enrol
from pbem.render.catalogue import translate
from pbem.render.pages import Block
from pbem.rules.reports import Section, Throw, result_of
from pbem.text.messages import joined, msg
from pbem.umpiring.drafts import Draft, load_file, load_text, read_draft
from pbem.umpiring.mails import orders_in_words, welcome_umpire


def _is_a_rival(ctx: Context) -> bool:
    return is_secret_from_gm(ctx, ctx.match(), list(ctx.match().seats))


@gm_command(
    "orders",
    msg("Show the round's orders."),
    Group.UMPIRE,
    Need.NOTHING,
    by_umpire=True,
    is_umpired=True,
    pattern=ONE_WORD,
    yes_if=_is_a_rival,
    topic=msg("The orders"),
)
def orders(ctx: Context, name: Game, as_json: Json = False) -> Checked[Notice | str]:
    state = rounds.state_of(match := ctx.match())
    yield None
    given = rounds.orders_of(match)
    if given or any(roll.round == state.round for roll in match.game.rolls):
        note_look(ctx, match, list(match.seats))
    if as_json:
        return json.dumps(_as_data(match, state.round, given))
    text = translate(orders_in_words(match), ctx.tx.language(ctx.address))
    none = None if text else msg("The game waits for the umpire's first report.")
    return none or (text if ctx.caller.is_console else replace(ctx.reply(), block=text))


def _as_data(match: Match, number: int, given: dict[int, str]) -> dict[str, object]:
    return {
        "round": number,
        "complete": match.awaits_report and number > 0,
        "wants_report": match.awaits_report and not match.game.paused,
        "over": match.over,
        "players": list(match.names.values()),
        "orders": {match.names[seat]: text for seat, text in given.items()},
        "missing": [name for seat, name in match.names.items() if number and seat not in given],
        "rolls": [
            {
                "player": name,
                "dice": roll.dice,
                "faces": roll.faces,
                "total": Throw.read(roll.dice).total(roll.faces),
                "why": roll.why,
            }
            for seat, name in match.names.items()
            for roll in rounds.rolls_of(match, seat, number)
        ],
    }


def _running(ctx: Context) -> Match:
    rounds.state_of(match := ctx.running())
    if match.game.paused:
        raise Refusal(msg("The game is paused until the GM resumes it."))
    return match


@gm_command(
    "close",
    msg("Close the round now, without the orders that are missing."),
    Group.UMPIRE,
    by_umpire=True,
    is_umpired=True,
    pattern=ONE_WORD,
)
def close(ctx: Context, name: Game) -> Checked[str]:
    if (match := _running(ctx)).awaits_report:
        raise Refusal(msg("No round is open. The game waits for the umpire's report."))
    late = [seat for seat in match.game.seats if seat.sealed is None]
    missing = msg("Without orders: {names}.", names=[seat.name for seat in late]) if late else None
    number = rounds.state_of(match).round
    yield joined([msg("Round {n} would close.", n=number), missing])
    news = Announced(msg("The umpire closed round {n} early.", n=number))
    record(ctx.tx, rounds.closed(match, ctx.tx.occasion.at), news)
    return joined([news.text, missing])


@gm_command(
    "report",
    msg("Send a report, which opens the next round or ends the game."),
    Group.UMPIRE,
    by_umpire=True,
    is_umpired=True,
    pattern=ONE_WORD,
    topic=msg("Report sent"),
)
def report(
    ctx: Context,
    name: Game,
    file: Annotated[str, Param("The report, or - to read it.", by_mail=False, load=load_text)] = "",
    attach: Annotated[
        Sequence[str],
        Param("A file that it names. Repeatable.", "--attach PATH", by_mail=False, load=load_file),
    ] = (),
    turn: str | None = None,
) -> Checked[Notice | str]:
    """`turn` is the one at which a mail's report was previewed."""
    tx, last = ctx.tx, rounds.last_report(match := ctx.match())
    state = rounds.state_of(match)
    draft = read_draft(match, file, attach)
    is_overtaken = turn not in (None, str(match.turn))
    if last and last.orders == draft.text and (is_overtaken or not match.awaits_report):
        done = msg("That report has been sent already, and is not sent again.")
        if not ctx.caller.is_console:
            raise Refusal(done)
        return done
    _running(ctx)
    if is_overtaken:
        raise Refusal(msg("The game has gone on since that preview. Please send the report again."))
    if state.is_open and rounds.orders_of(match):
        raise Refusal(
            msg(
                'Round {n} is still open, and has orders. Wait for the rest, or use "close {game}" '
                "and read them first.",
                n=state.round,
                game=match.name,
            )
        )
    yield _shown(ctx, match, draft.sections, is_preview=True)
    news = [msg("The umpire has corrected the report.")] * state.is_open
    if seats_of_gms(ctx, match):
        news.append(msg("This report came from a GM who has a seat in the game."))
    reported = rounds.with_report(match, draft.text, *tx.occasion)
    match = record(tx, reported, *map(Announced, news))
    for seat in (match.seats[number] for number in match.movers if state.is_open):
        if seat.address:
            tx.tell(seat.address, match.name, news[0], msg("A corrected report"))
    _send_files(ctx, match, draft)
    done = msg("The report is sent. Round {n} is open.", n=rounds.state_of(match).round)
    done = msg("The report is sent, and the game is over.") if match.over else done
    done = joined([done, _unsent(match, draft)])
    entry = rounds.last_report(match)
    assert entry is not None
    rolls = joined((event.message for event in entry.events), "\n")
    if ctx.caller.is_console:
        return joined([done, rolls], "\n")
    return replace(ctx.reply(done), block=_shown(ctx, match, rounds.sections_of(match, entry)))


def _shown(ctx: Context, match: Match, parts: Sequence[Section], is_preview: bool = False) -> Block:
    """Who gets what."""
    shown = [
        (
            rounds.readers_in_words(match, part.readers, match.turn + 1),
            _places(match, part.text) if part.readers == "result" else part.text,
        )
        for part in parts
    ]
    own = {seat for part in parts if isinstance(part.readers, tuple) for seat in part.readers}
    if is_preview and (rest := [name for seat, name in match.names.items() if seat not in own]):
        shown.append((msg("No private part for {names}", names=rest), ""))
    if is_preview and match.acting:
        shown.append(
            (msg("The round is open already. These parts replace those of its report."), "")
        )
    return Block(translate(rounds.headed(shown), ctx.tx.language(ctx.address)))


def _unsent(match: Match, draft: Draft) -> str | None:
    own = {
        seat for part in draft.sections if isinstance(part.readers, tuple) for seat in part.readers
    }
    gone = [seat.name for n, seat in match.seats.items() if n in own and not seat.present]
    return msg("Not mailed, as no person plays there now: {names}.", names=gone) if gone else None


def _places(match: Match, text: str) -> str:
    result = result_of(text, len(match.seats))
    places = sorted(zip(result.places, match.names.values(), strict=True))
    end = msg("The game is a draw.") if result.kind == "draw" else None
    return joined([*(f"{place}. {name}" for place, name in places), end], "\n")


def _send_files(ctx: Context, match: Match, draft: Draft) -> None:
    readers = {address: list[int]() for address in match.game.watchers}
    readers |= {s.address: [n] for n, s in match.seats.items() if s.address and s.resigned is None}
    for address, seats in readers.items():
        if files := draft.files_for(seats):
            ctx.tx.notices.append(Notice(address, match.name, passed_on=files))


@gm_command(
    "umpire", msg("Name the umpire of a game."), Group.UMPIRE, is_umpired=True, pattern=r"\S+ .+"
)
def umpire(ctx: Context, name: Game, person: Someone) -> Checked[str]:
    rounds.state_of(match := ctx.running())
    named, before = umpire_named(ctx, person, match.game.seats), umpires_of(ctx.tx, match)
    yield None
    enrol(ctx.tx, named)
    news = Announced(msg("{name} is now the umpire.", name=named.name))
    record(ctx.tx, match.changed(umpire=named.address), news)
    for address in {*before} - {named.address, ctx.address}:
        ctx.tx.tell(address, match.name)
    if named.address and named.address not in before:
        ctx.tx.notices.append(welcome_umpire(match, named.address))
    return news.text
