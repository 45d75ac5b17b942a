"""What tournaments do when a person moves or leaves, a game changes, or a backup is restored."""

from collections.abc import Collection
from functools import partial

from msgspec.structs import replace

from pbem.engine.transaction import Feature, Named, RestoreJob, Transaction
from pbem.errors import Refusal
from pbem.match.options import free_name
from pbem.store.erasures import Erasure
from pbem.store.store import Store
from pbem.text.messages import msg
from pbem.text.traces import NOBODY
from pbem.tournaments import directing, entering, restore
from pbem.tournaments.entries import withdraw
from pbem.tournaments.follow import follow_games, with_entrant
from pbem.tournaments.rounds import advance
from pbem.tournaments.table import Tournaments


def _rewrite(tx: Transaction, address: str, new_address: str, name: str | None) -> None:
    for tournament in Tournaments(tx.store).all():
        for index, entrant in enumerate(tournament.entrants):
            if entrant.seat.address == address:
                others = (other.seat for i, other in enumerate(tournament.entrants) if i != index)
                called = free_name(name or entrant.seat.name, others)
                seat = replace(entrant.seat, name=called, address=new_address)
                tournament = with_entrant(tournament, index, replace(entrant, seat=seat))
                Tournaments(tx.store).put(tournament)


class TournamentsFeature(Feature):
    commands = directing, entering

    def check_move(self, tx: Transaction, old: str, new: str) -> None:
        for tournament in Tournaments(tx.store).unfinished():
            if tournament.index_of(old) is not None and tournament.index_of(new) is not None:
                raise Refusal(
                    msg(
                        "Both addresses are entered in {name}. Withdraw one first.",
                        name=tournament.name,
                    )
                )

    def move(self, tx: Transaction, old: str, new: str) -> None:
        _rewrite(tx, old, new, None)

    def rename(self, tx: Transaction, address: str, name: str) -> None:
        _rewrite(tx, address, address, name)

    def leave(self, tx: Transaction, address: str) -> None:
        """Withdraw the person. That can mail the standings, so a forgotten name is erased first."""
        if tx.store.people.get(address).forgotten:
            self.rename(tx, address, NOBODY)
        for tournament in Tournaments(tx.store).unfinished():
            if (index := tournament.index_of(address)) is not None:
                withdraw(tx, tournament, index)

    def forget(self, tx: Transaction, erasure: Erasure) -> None:
        """Make the person's entries anonymous. Results stay, so nobody else's place changes."""
        for address in erasure.addresses:
            _rewrite(tx, address, erasure.stand_in, NOBODY)

    def has_stake(self, tx: Transaction, address: str) -> bool:
        return any(
            tournament.index_of(address) is not None
            for tournament in Tournaments(tx.store).unfinished()
        )

    def resigned_on_leaving(self, tx: Transaction, address: str) -> Collection[str]:
        return {
            fixture.game
            for tournament in Tournaments(tx.store).unfinished()
            for fixture in tournament.fixtures
            if tournament.index_of(address) in fixture.players
        }

    def names(self, store: Store) -> Collection[str]:
        return Tournaments(store).names()

    def named(self, tx: Transaction, name: str) -> Named | None:
        if Tournaments(tx.store).has(name):
            return Named(
                msg('{name} is a tournament. "standings {name}" lists its games.', name=name)
            )
        return Named() if Tournaments(tx.store).keeps_for_a_game(name) else None

    def tidy(self, tx: Transaction) -> None:
        tx.store.brackets.mark_missing()
        restore.take_back_lost(tx)
        for tournament in Tournaments(tx.store).stalled():
            advance(tx, tournament)

    def games_changed(self, tx: Transaction) -> None:
        follow_games(tx)

    def restore(self, backup: Store) -> RestoreJob:
        return partial(restore.put_back, saved=restore.lift(backup))
