"""The mails that ask an umpire for a report."""

from datetime import datetime

from pbem.engine.alerts import alert
from pbem.engine.events import Announced, Began, PositionReplaced, TurnPlayed
from pbem.engine.games import open_unless_held
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.engine.umpires import umpires_of
from pbem.match import rounds
from pbem.match.match import Match
from pbem.render.catalogue import translate
from pbem.text.messages import joined, msg
from pbem.text.times import DAY, span

_REMINDER_GAP, _DAYS_UNTIL_ALERT = 3, 7  # Days.


def orders_in_words(match: Match) -> str:
    number, given = rounds.state_of(match).round, rounds.orders_of(match)
    seats = list(match.seats) if number else []
    return rounds.headed([*rounds.round_of_orders(match, given, number, match.turn + 1, seats)])


def welcome_umpire(match: Match, address: str) -> Notice:
    text = msg(
        'You are the umpire of {game}. When a round closes, you get its orders. "orders {game}" '
        'shows them sooner, and "close {game}" closes the round. "rules" has the rest.',
        game=match.name,
    )
    return Notice(address, match.name, text, topic=msg("You are the umpire"), is_urgent=True)


def _ask_for_report(tx: Transaction, match: Match, subject: str | None = None) -> None:
    number, given = rounds.state_of(match).round, rounds.orders_of(match)
    late = [name for seat, name in match.names.items() if number and seat not in given]
    text = joined(
        [
            msg("Without orders: {names}.", names=late) if late else None,
            msg(
                'Reply with your report: the public part below a line "== all ==", and each '
                'private part below a line such as "== {name} ==". You see a preview first.',
                name=match.names[1],
            ),
        ]
    )
    usual = msg("The orders of round {n}", n=number) if number else msg("Your first report")
    for address in umpires_of(tx, match):
        block = translate(orders_in_words(match), tx.language(address))
        tx.notices.append(
            Notice(address, match.name, text, subject or usual, block=block, is_urgent=True)
        )


def follow(tx: Transaction) -> None:
    """Write to the umpires of the games that this transaction has left waiting for them."""
    for name in dict.fromkeys(name for name, _ in tx.events):
        if not ((match := tx.opened(name)) and match.is_umpired):
            continue
        events = [event for game, event in tx.events if game == name]
        for address in umpires_of(tx, match) if Began() in events else ():
            tx.notices.append(welcome_umpire(match, address))
        if match.over:
            tx.notices += [Notice(address, name, is_news=True) for address in umpires_of(tx, match)]
        is_new = any(
            isinstance(e, Began | PositionReplaced | TurnPlayed | Announced) for e in events
        )
        if match.awaits_report and is_new and not match.game.paused:
            _ask_for_report(tx, match)
        if any(isinstance(event, TurnPlayed | PositionReplaced) for event in events):
            tx.store.questions.close_about(name, "close")  # A late yes would hit another round.
        if not match.awaits_report:
            tx.store.alerts.clear(f"report:{name}")


def remind(tx: Transaction) -> None:
    """Remind each umpire who keeps a game waiting, and after a week tell the GMs."""
    for listing in tx.store.games.awaiting_reports():
        if not ((match := open_unless_held(tx, listing.name)) and match.awaits_report):
            continue
        moments = [entry.at for entry in match.game.log[-len(match.seats) :]]
        moments += [act.at for act in match.game.acts[-1:]]
        waited = tx.now - max(datetime.fromisoformat(at).timestamp() for at in moments)
        days, key = int(waited // DAY), f"report:{match.name}"
        if days and not days % _REMINDER_GAP and tx.store.tallies.allow(key, tx.now, DAY, 1):
            _ask_for_report(tx, match, msg("Reminder: your report"))
        if days >= _DAYS_UNTIL_ALERT:
            text = msg(
                'The game {game} has waited {time} for its umpire\'s report. You can use "report", '
                '"umpire" or "end".',
                game=match.name,
                time=span(days * DAY),
            )
            alert(tx, key, text)
