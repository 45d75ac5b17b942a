"""The mail that a tournament sends. Where it can, it rides in a mail that a game sends anyway."""

from pbem.engine.transaction import Transaction
from pbem.text.messages import joined, msg
from pbem.tournaments import words
from pbem.tournaments.standings import Standing, standings
from pbem.tournaments.table import Fixture, Round, Tournament


def tell_all(tx: Transaction, cup: Tournament, text: str, subject: str) -> None:
    for index in cup.staying:
        _tell(tx, cup, index, text, subject)


def _tell(tx: Transaction, cup: Tournament, index: int, text: str, subject: str) -> None:
    """In the mail of their game that has just ended, or else in one of its own."""
    if not (address := cup.entrants[index].seat.address):
        return
    changed = (tx.games[name.lower()].match for name, _ in tx.events)
    ours = {fixture.game for fixture in cup.fixtures if index in fixture.players}
    ended = [m.name for m in changed if m.name in ours and m.over and m.seat_of(address)]
    if ended:
        tx.tell(address, ended[-1], text)
    else:
        tx.tell(address, cup.name, text, subject)


def round_began(tx: Transaction, cup: Tournament) -> None:
    """Everyone who is in this round or was in the last gets the table as that one left it."""
    number, latest, table = len(cup.rounds), cup.rounds[-1], standings(cup)
    games = {index: fixture.game for fixture in latest.fixtures for index in fixture.players}
    how = msg('To drop out of the tournament, reply "leave {name}".', name=cup.name)
    for row in table:
        address = cup.entrants[row.entrant].seat.address
        if not address or row.left or row.out_in not in (None, number - 1, number):
            continue
        body = words.excerpt(cup, table, row.entrant) if number > 1 else how
        text = joined([words.heading(cup), _why_idle(row, latest, number), body], "\n")
        if row.entrant in games:
            tx.tell(address, games[row.entrant], text)
        else:
            _tell(tx, cup, row.entrant, text, msg("Round {round} has begun", round=number))


def _why_idle(row: Standing, latest: Round, number: int) -> str | None:
    if row.entrant in latest.walkovers:
        return msg("Your opponent has withdrawn, so you get this round's point without a game.")
    if row.entrant in latest.byes:
        return msg("You have a bye, so you have no game in this round.")
    if row.out_in == number - 1:
        return msg("You are out of the tournament. You will get its final table.")
    return None


def replay_began(tx: Transaction, cup: Tournament, replay: Fixture) -> None:
    text = msg(
        "The game {game} had no single winner, so this one decides who goes on. If it has none "
        "either, the best seed among those who tie goes on: {name} is the best seed here.",
        game=replay.replays or "",
        name=cup.names([min(replay.players)])[0],
    )
    for index in replay.players:
        if address := cup.entrants[index].seat.address:
            tx.tell(address, replay.game, joined([words.heading(cup), text], "\n"))


def ended(tx: Transaction, cup: Tournament) -> None:
    table, subject = standings(cup), msg("Final standings")

    def text(reader: int | None) -> str:
        lines = [words.heading(cup), words.verdict(cup, table), words.excerpt(cup, table, reader)]
        return joined(lines, "\n")

    for index in cup.staying:
        _tell(tx, cup, index, text(index), subject)
    for gm in tx.settings.gms:
        if cup.index_of(gm) is None:
            tx.tell(gm, cup.name, text(None), subject)
