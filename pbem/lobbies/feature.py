"""What open games do when a person moves or leaves, and when a backup is restored."""

from collections.abc import Collection

from msgspec.structs import replace

from pbem.engine.transaction import Feature, Named, RestoreJob, Transaction
from pbem.errors import Refusal
from pbem.lobbies import hosting, joining, lifecycle, opening
from pbem.lobbies.table import Lobbies
from pbem.match.options import free_name
from pbem.store.store import Store
from pbem.text.messages import msg


class LobbiesFeature(Feature):
    commands = hosting, joining, opening

    def check_move(self, tx: Transaction, old: str, new: str) -> None:
        for lobby in Lobbies(tx.store).all():
            if {old, new} <= {seat.address for seat in lobby.seats}:
                raise Refusal(
                    msg(
                        "Both addresses wait for the game {game}. One of them must leave it first.",
                        game=lobby.name,
                    )
                )

    def move(self, tx: Transaction, old: str, new: str) -> None:
        """Move a person's seats and invitations to their new address."""
        for lobby in Lobbies(tx.store).of(old):
            moved = replace(
                lobby,
                seats=tuple(
                    replace(s, address=new) if s.address == old else s for s in lobby.seats
                ),
                invited=tuple(new if other == old else other for other in lobby.invited),
                creator=new if lobby.creator == old else lobby.creator,
            )
            Lobbies(tx.store).put(moved)

    def rename(self, tx: Transaction, address: str, name: str) -> None:
        for lobby in Lobbies(tx.store).of(address):
            others = [seat for seat in lobby.seats if seat.address != address]
            called = free_name(name, others)
            seats = tuple(s if s in others else replace(s, name=called) for s in lobby.seats)
            Lobbies(tx.store).put(replace(lobby, seats=seats))

    def leave(self, tx: Transaction, address: str) -> None:
        for lobby in Lobbies(tx.store).of(address):
            lifecycle.leave(tx, lobby, address)

    def has_stake(self, tx: Transaction, address: str) -> bool:
        return bool(Lobbies(tx.store).of(address))

    def members(self, store: Store) -> Collection[str]:
        seats = (seat for lobby in Lobbies(store).all() for seat in lobby.present)
        return {seat.address for seat in seats if seat.address}

    def names(self, store: Store) -> Collection[str]:
        return [lobby.name for lobby in Lobbies(store).all()]

    def named(self, tx: Transaction, name: str) -> Named | None:
        text = msg(
            "The game {game} has not started: it still waits for players. "
            'A player leaves it with "leave {game}".',
            game=name,
        )
        lobby = Lobbies(tx.store).find(name)
        return Named(text, lobby.creator, lobby.seats, lobby.invited) if lobby else None

    def tidy(self, tx: Transaction) -> None:
        lifecycle.close_stale(tx)

    def restore(self, backup: Store) -> RestoreJob:
        return _restored


def _restored(tx: Transaction, live: Store, undone: Collection[str]) -> list[str]:
    """Carry today's open games into the restored database, and announce any that come back."""
    store, lines = tx.store, []
    for lobby in Lobbies(store).all():
        if store.games.find(lobby.name):  # It has started since the backup, and its game is kept.
            Lobbies(store).remove(lobby.name)
        elif not Lobbies(live).find(lobby.name):
            text = msg(
                "The GM restored the server from a backup, in which the game {game} waits for "
                'players and you have a seat. To give it up, reply "leave {game}".',
                game=lobby.name,
            )
            for seat in lobby.seats:
                if seat.address and seat.address not in lobby.invited:
                    tx.tell(seat.address, lobby.name, text, msg("Restored from a backup"))
            lines.append(f"{lobby.name}: waits for players, as in the backup. They are told.")
    for lobby in Lobbies(live).all():
        if not store.games.find(lobby.name):
            Lobbies(store).put(lobby)
            lines.append(f"{lobby.name}: still waits for players.")
    return lines
