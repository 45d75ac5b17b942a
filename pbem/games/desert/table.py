"""What everyone may know of a game."""

from functools import cached_property

from msgspec import Struct

from pbem.games.desert import ascii_board, scoring, words
from pbem.games.desert.grid import grid_of
from pbem.games.desert.position import Position
from pbem.games.desert.state import (
    BAZAAR_STACK,
    Colour,
    Djinn,
    Enclosure,
    Nomad,
    Rival,
    Setup,
    State,
)
from pbem.rules import msg, plural


class Table(Struct, frozen=True, dict=True):
    setup: Setup
    to_move: int | None
    board: tuple[str, ...]
    supply: dict[Colour, int]
    players: tuple[Rival, ...]
    camel_turns: int
    enclosures: tuple[Enclosure, ...]
    nomads: tuple[Nomad, ...]
    djinn: Djinn | None

    @cached_property
    def position(self) -> Position:
        """Shared: copy it before placing anything."""
        return Position(grid_of(self.setup.map), self.board, self.enclosures)

    @property
    def placing_leaders(self) -> bool:
        return any(self.leaders_left(seat) for seat in self.setup.seats)

    def leaders_left(self, seat: int) -> tuple[Colour, ...]:
        placed = self.position.caravans
        return tuple(c for c in self.setup.colours_of(seat) if (seat, c) not in placed)

    def leader_colours(self, seat: int) -> tuple[Colour, ...]:
        """The leaders that this seat may place next."""
        placed = self.position.caravans
        if not placed and self.setup.players == 5:
            return ("purple",)
        taken = {colour for _, colour in placed} if len(placed) < self.setup.players else set()
        return tuple(colour for colour in self.leaders_left(seat) if colour not in taken)

    @property
    def quota(self) -> int:
        """How many camels the turn now running has, extra camels apart."""
        if self.camel_turns < self.setup.short_opening:
            return 1
        return {"one": 1, "three": 3}.get(self.djinn or "", 2)

    def growth(self, seat: int) -> dict[Colour, list[str]]:
        """Where the first camel of this seat's turn may go, as the djinn allows."""
        position = self.position
        room = {
            colour: position.growth((seat, colour))
            for colour in self.setup.colours_of(seat)
            if (seat, colour) in position.caravans
        }
        for colour, hexes in list(room.items()):
            others = {other: h for other, h in room.items() if other != colour}
            if self.djinn == f"no {colour}" and any(others.values()):
                room = others
            elif self.djinn == colour and hexes and self.quota == 1:
                room = {colour: hexes}
            elif self.djinn == colour and hexes:
                kept = hexes if hexes.bit_count() == 1 else 0
                room |= {other: h & ~kept for other, h in others.items()}
                if not self.setup.demand_lapses:  # A last camel must wait for the demanded one.
                    room |= {other: 0 for other in others if self.supply[other] == 1}
        return {colour: position.grid.names(hexes) for colour, hexes in room.items()}

    @cached_property
    def largest(self) -> dict[Colour, int]:
        """The size of each colour's largest caravan."""
        return {colour: max(self.contest(f"largest {colour} caravan")) for colour in self.supply}

    def contest(self, source: str) -> list[int]:
        """Each seat's count in the contest behind this source of points. Empty if it is none."""
        for colour in self.supply:
            if source == f"largest {colour} caravan":
                return [self.sizes(seat).get(colour, 0) for seat in self.setup.seats]
        return next((race.values for race in self.races if source == f"{race.name} nomad"), [])

    def merit(self, source: str, seat: int) -> str:
        """Why the seat has the points of this contest, or nothing if the source is no contest."""
        counts = self.contest(source)
        if not counts or not scoring.award(counts, seat, self.setup.zero_ties):
            return ""
        best, is_tie = max(counts), counts.count(max(counts)) > 1
        if source.endswith("nomad"):
            return msg("tied with {n}", n=best) if is_tie else msg("won with {n}", n=best)
        if is_tie:
            return plural("tied with {n} camel", "tied with {n} camels", best)
        return plural("won with {n} camel", "won with {n} camels", best)

    @property
    def ending(self) -> str:
        """Why a game that was played out is over."""
        gone = [colour for colour, left in self.supply.items() if not left]
        return words.RAN_OUT[gone[0]] if gone else msg("Nobody could place a camel any more.")

    @property
    def sources(self) -> list[str]:
        """Every source of points, as a hand names them."""
        return [term for term in words.TERMS if term not in words.COLOUR]

    def sizes(self, seat: int) -> dict[Colour, int]:
        caravans = self.position.caravans
        return {c: caravans.get((seat, c), 0).bit_count() for c in self.setup.colours_of(seat)}

    @property
    def djinn_rule(self) -> str | None:
        return self.djinn and words.DJINN[self.djinn]

    @staticmethod
    def term(word: str) -> str:
        """A colour, a village or a source of points as a message, for a template to print."""
        return words.TERMS.get(word, word)  # A map file may name its own villages.

    @property
    def stacks(self) -> dict[str, tuple[int, ...]]:
        """Each stocked bazaar's tokens, top first."""
        name = self.position.grid.name
        return {
            name[b]: BAZAAR_STACK[:left][::-1] for b, left in sorted(self.position.stock.items())
        }

    @property
    def villages(self) -> dict[str, tuple[str, ...]]:
        return self.setup.map.villages if "bazaars" in self.setup.modules else {}

    @cached_property
    def races(self) -> list[scoring.Race]:
        return [scoring.race(n, self.position, self.players, self.enclosures) for n in self.nomads]

    @property
    def recent(self) -> set[str]:
        """The hexes of each player's latest turn."""
        return {name for player in self.players for name in player.last}

    @property
    def lines(self) -> list[str]:
        villages = [name for hexes in self.villages.values() for name in hexes]
        return ascii_board.draw(self.position, self.board, self.recent, villages)


def table_of(setup: Setup, state: State) -> Table:
    rivals = tuple(
        Rival(
            seat=seat,
            chips=len(player.water) + player.oases + player.rivers + len(player.bazaars),
            oases=player.oases,
            water_tokens=len(player.water) + player.goods + player.extras + player.extras_spent,
            goods=player.goods,
            extras=player.extras,
            last=player.last,
            score=sum(scoring.chip_points(player).values()) if setup.open_scores else None,
        )
        for seat, player in enumerate(state.players, 1)
    )
    return Table(
        setup=setup,
        to_move=state.to_move,
        board=state.board,
        supply=state.supply,
        players=rivals,
        camel_turns=state.camel_turns,
        enclosures=state.enclosures,
        nomads=state.nomads,
        djinn=state.djinn,
    )
