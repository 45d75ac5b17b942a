"""Who plays or watches each game, and each player's live token."""

from pbem.store.table import Table


class Seats(Table):
    def tokens(self, game: str) -> dict[str, str | None]:
        """Each player's live token, by address. A spectator has None."""
        return dict(self._db.execute("SELECT address, token FROM seats WHERE game = ?", (game,)))

    def players(self) -> list[str]:
        return self._column("SELECT DISTINCT address FROM seats WHERE token IS NOT NULL")

    def set_tokens(self, game: str, tokens: dict[str, str | None]) -> None:
        before = self.tokens(game)
        self._db.executemany(
            "DELETE FROM seats WHERE game = ? AND address = ?",
            [(game, address) for address in before if address not in tokens],
        )
        self._db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?) "
            "ON CONFLICT (game, address) DO UPDATE SET token = excluded.token",
            [(game, *pair) for pair in tokens.items() if pair not in before.items()],
        )

    def move(self, game: str, old: str, new: str) -> None:
        """Give the seat to a new address, keeping its live token."""
        query = "UPDATE OR REPLACE seats SET address = ? WHERE game = ? AND address = ?"
        self._db.execute(query, (new, game, old))
