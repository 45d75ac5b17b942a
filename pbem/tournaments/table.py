"""The record of a tournament, and the table that stores it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pbem.match.record import Seat, Timing
from pbem.rules import Result
from pbem.store.store import Store
from pbem.store.table import Table

Format = Literal["league", "swiss", "knockout"]
State = Literal["open", "running", "over", "off"]
_GAME_NAME = re.compile(r"(.+)-[0-9]+[a-z]{1,2}2?", re.IGNORECASE)


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A player in a tournament. Others refer to them by index, which is their seed: 0 is best."""

    seat: Seat
    left: bool = False
    since: int = 0  # The first round of someone who entered late.


class Fixture(Struct, frozen=True, omit_defaults=True):
    """One game. Any seats after those of `players` are bots that only fill the table."""

    game: str
    players: tuple[int, ...]
    result: Result | None = None  # A copy, so that standings open no game and outlive its file.
    replays: str | None = None  # The tied game of a knockout that this one is to decide.
    played: tuple[int, ...] = ()  # Those who chose a turn in it, once it has a result.
    absent: tuple[int, ...] = ()  # Those who forfeited it.


class Round(Struct, frozen=True, omit_defaults=True):
    fixtures: tuple[Fixture, ...]
    byes: tuple[int, ...] = ()
    walkovers: tuple[int, ...] = ()  # Their opponent in a league had left.


class Tournament(Struct, frozen=True, kw_only=True):
    name: str
    format: Format
    ruleset: str
    rules_version: int
    setups: dict[int, msgspec.Raw]  # For each size of table that it may use.
    options: dict[str, str]
    timing: Timing
    rated: bool = True
    length: int | None = None  # In rounds. None in a knockout, or until the field decides it.
    state: State = "open"
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    is_stalled: bool = False  # Its next step is still to be taken, by the hourly chore.
    at_once: bool = False  # No round of this league waits for the one before.
    edition: int = 1  # From 2, unplayed rounds count for tie-breaks as FIDE has it.
    paused: tuple[str, ...] | None = None  # While it is paused: the games that stand for that.
    annulled: tuple[str, ...] = ()  # The games that a ruling has taken out of it.

    @property
    def table(self) -> int:
        return max(self.setups)

    @property
    def fixtures(self) -> list[Fixture]:
        return [fixture for each in self.rounds for fixture in each.fixtures]

    @property
    def games(self) -> list[str]:
        """The names of all that it has started, annulled ones too."""
        return [*(fixture.game for fixture in self.fixtures), *self.annulled]

    @property
    def staying(self) -> list[int]:
        return [index for index, entrant in enumerate(self.entrants) if not entrant.left]

    @property
    def field(self) -> int:
        """How many were entered at the start."""
        return sum(not entrant.since for entrant in self.entrants)

    def index_of(self, address: str | None) -> int | None:
        """The index of this person's entry, unless they have left."""
        found = (i for i in self.staying if address and self.entrants[i].seat.address == address)
        return next(found, None)

    def running_games(self, index: int) -> list[str]:
        """The names of this entrant's games that have no result yet."""
        return [f.game for f in self.fixtures if index in f.players and f.result is None]

    def with_fixtures(self, *more: Fixture, walkovers: Sequence[int] = ()) -> "Tournament":
        """The tournament with more games in its last round."""
        *earlier, last = self.rounds
        last = Round((*last.fixtures, *more), last.byes, (*last.walkovers, *walkovers))
        return replace(self, rounds=(*earlier, last))

    def names(self, indices: tuple[int, ...] | list[int]) -> list[str]:
        return [self.entrants[index].seat.name for index in indices]


def tournament_in(game: str) -> str | None:
    """The name of the tournament that a game of this name would belong to."""
    found = _GAME_NAME.fullmatch(game)
    return found[1] if found else None


class Lost(NamedTuple):
    tournaments: list[Tournament]
    faults: list[str]


class Tournaments(Table):
    def __init__(self, store: Store) -> None:
        super().__init__(store.db)
        self._brackets = store.brackets

    def _select(self, where: str, *values: object) -> list[Tournament]:
        rows = self._db.execute(f"SELECT record FROM tournaments {where}", values)
        return [msgspec.json.decode(record, type=Tournament) for (record,) in rows]

    def all(self) -> list[Tournament]:
        """Every tournament, the newest first."""
        return self._select("ORDER BY rowid DESC")

    def unfinished(self) -> list[Tournament]:
        return self._select("WHERE state IN ('open', 'running') ORDER BY name")

    def names(self) -> list[str]:
        return self._column("SELECT name FROM tournaments ORDER BY name")

    def stalled(self) -> list[Tournament]:
        return self._select("WHERE stalled")

    def has(self, name: str) -> bool:
        return self._has("SELECT 1 FROM tournaments WHERE name = ?", name)

    def keeps_for_a_game(self, name: str) -> bool:
        """Whether a tournament may give this name to a game."""
        query = "SELECT 1 FROM tournaments WHERE name = ? AND state != 'off'"
        return self._has(query, tournament_in(name))

    def find(self, name: str | None) -> Tournament | None:
        return next(iter(self._select("WHERE name = ?", name)), None)

    def of_game(self, game: str) -> Tournament | None:
        found = self.find(name) if (name := tournament_in(game)) else None
        is_its = found and any(each.game.lower() == game.lower() for each in found.fixtures)
        return found if is_its else None

    def lost(self, since: float = 0) -> Lost:
        """Those that only the games folder knows, unless their file is older than `since`."""
        lost = Lost([], [])
        for path in self._brackets.orphans():
            try:
                if (bracket := self._brackets.read(path)).as_of >= since:
                    lost.tournaments.append(msgspec.json.decode(bracket.record, type=Tournament))
            except (OSError, ValueError, msgspec.DecodeError) as error:
                lost.faults.append(f"The tournament's file {path} cannot be read: {error}.")
        return lost

    def put(self, tournament: Tournament) -> None:
        self._brackets.mark_unflushed(tournament.name)
        self._db.execute(
            "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT (name) DO UPDATE SET state = ?2, stalled = ?3, record = ?4",
            (
                tournament.name,
                tournament.state,
                tournament.is_stalled,
                msgspec.json.encode(tournament),
            ),
        )

    def remove(self, name: str) -> None:
        self._brackets.mark_unflushed(name)
        self._db.execute("DELETE FROM tournaments WHERE name = ?", (name,))
