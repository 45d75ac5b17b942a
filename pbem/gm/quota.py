"""Whether the club is heading for its sending quota, and what would help."""

from collections.abc import Iterator

from pbem.engine.transaction import Transaction
from pbem.settings import Volume
from pbem.store.games import Listing
from pbem.text.messages import joined, msg
from pbem.text.times import DAY

_WARN_AT = 0.7  # Of the quota. From four fifths on, only turn mails and alerts leave.


def quota_warning(tx: Transaction, games: list[Listing], queued: int) -> str | None:
    """Warn by what the last day took, or if a round a day in every game would not fit."""
    if not (quota := tx.settings.limits.per_day):
        return None
    recent = tx.store.tallies.count("sent", tx.now, DAY) + queued
    expected = _mails_a_round(tx, games, tx.settings.mail)
    if recent < quota * _WARN_AT and expected <= quota:
        return None
    warning = msg(
        "Warning: the club is heading for its quota of {quota} mails a day. {recent} have left in "
        "the last 24 hours or wait, and a round in every running game takes about {expected}.",
        quota=quota,
        recent=recent,
        expected=expected,
    )
    return joined([warning, *_remedies(tx, games, expected)])


def _remedies(tx: Transaction, games: list[Listing], expected: int) -> Iterator[str]:
    by_default, by_all = _mails_a_round(tx, games, "digest"), _mails_a_round(tx, games, None)
    if by_default < expected:
        yield msg('With "mail: digest" in the settings, it would take {n}.', n=by_default)
    if by_all < min(by_default, expected):
        yield msg('If every player sent "set mail digest", it would take {n}.', n=by_all)
    yield msg('For a larger quota, point "smtp" at a relay and raise "limits.per_day".')


def _mails_a_round(tx: Transaction, games: list[Listing], default: Volume | None) -> int:
    """With this default for the members, or for None with a digest for everyone."""
    mails, digests = 0, set()
    for game in (game for game in games if game.status == "running"):
        tokens = tx.store.seats.tokens(game.name)
        turns = sum(map(bool, tokens.values()))  # A bot's turn shares the mail of the one before.
        for address, token in tokens.items():
            volume = tx.store.people.get(address).wants(default) if default else "digest"
            if volume == "digest":
                digests.add(address)
                mails += bool(token)
            else:  # "turn" brings a call and a receipt.
                mails += min(2, turns) if token and volume == "turn" else turns
    return mails + len(digests)
