"""A game and its rules: who is to move, playing turns, and who has won."""

import re
import secrets
from collections.abc import Sequence

from pbem.errors import PbemError, Refusal
from pbem.game.record import FORMAT, Act, AnyGame, Entry, Game, PlayedBy, Seat, Timing, sha256
from pbem.rules import Dice, Illegal, Incomplete, Outcome, Unreadable
from pbem.rules.registry import ruleset
from pbem.text.spelling import not_one_of

_MOST_AUTOMATIC_TURNS = 2000
_SEAT = re.compile(r"\{([1-9][0-9]?)\}")


def new_seed() -> str:
    return secrets.token_hex(16)


class Match:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.rules = ruleset(game.ruleset)(game.setup)
        self._table: tuple[object, object] | None = None

    @classmethod
    def start(
        cls,
        *,
        name: str,
        ruleset_name: str,
        seats: list[Seat],
        options: dict[str, str],
        setup: object,
        timing: Timing,
        seed: str,
        at: str,
    ) -> "Match":
        rules = ruleset(ruleset_name)(setup)
        opening = rules.start(Dice(seed, "setup"))
        match = cls(
            Game(
                format=FORMAT,
                name=name,
                ruleset=ruleset_name.lower(),
                rules_version=rules.version,
                revision=0,
                seats=seats,
                timing=timing,
                options=options,
                seed=seed,
                seed_hash=sha256(seed),
                setup=setup,
                state=opening.state,
                acts=[],
                log=[],
            )
        )
        match.game.acts += [Act(0, at, match.with_names(event.text)) for event in opening.events]
        return match

    @property
    def turn(self) -> int:
        return len(self.game.log)

    @property
    def seats(self) -> dict[int, Seat]:
        return dict(enumerate(self.game.seats, 1))

    @property
    def names(self) -> dict[int, str]:
        return {number: seat.name for number, seat in enumerate(self.game.seats, 1)}

    @property
    def to_move(self) -> int | None:
        return None if self.game.ended else self.rules.to_move(self.game.state)

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def table(self) -> object:
        if self._table is None or self._table[0] is not self.game.state:
            self._table = self.game.state, self.rules.table(self.game.state)
        return self._table[1]

    def hand(self, seat: int) -> object:
        return self.rules.hand(self.game.state, seat)

    def seat_of(self, address: str | None) -> int | None:
        return next((n for n, s in self.seats.items() if address and s.address == address), None)

    def seat_named(self, text: str) -> int:
        """The seat with this player's name or address."""
        wanted = text.strip().casefold()
        for number, seat in self.seats.items():
            if wanted in (seat.name.casefold(), seat.address):
                return number
        raise Refusal(not_one_of("player", text, self.names.values()))

    def with_names(self, text: str) -> str:
        names = self.names
        return _SEAT.sub(lambda found: names.get(int(found[1]), found[0]), text)

    def places(self) -> dict[int, int]:
        """Each seat's place in a finished game, from 1. Those who resigned come last."""
        if not self.over or self.game.ended == "gm":
            return {}
        scores = self.rules.scores(self.game.state)
        merit = {
            n: (1, scores[n - 1]) if s.resigned is None else (0, 0) for n, s in self.seats.items()
        }
        return {n: 1 + sum(other > own for other in merit.values()) for n, own in merit.items()}

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in self.places().items() if place == 1]

    def dice(self, turn: int, salt: str) -> Dice:
        seed = self.game.seed
        for later in self.game.later_seeds:
            seed = later.seed if turn > later.turn else seed
        return Dice(seed, f"{turn}:{salt}")

    def read_orders(self, text: str) -> list[str]:
        """Orders typed as one argument, which must hold nothing else."""
        orders: list[str] = []
        for line in filter(str.strip, text.lower().splitlines()):
            try:
                orders += self.rules.parse(line.strip().rstrip(".,"))
            except Unreadable as error:
                hint = f' Did you mean "{error.suggestion}"?' if error.suggestion else ""
                raise Refusal(f'"{line[:60]}" is not an order of this game.{hint}') from None
        if not orders:
            raise Refusal("No orders were given.")
        return orders

    def check_turn_of(self, seat: int) -> None:
        if (mover := self.to_move) is None:
            raise Refusal("The game is over.")
        if self.game.paused:
            raise Refusal("The game is paused until the GM resumes it.")
        if mover != seat:
            raise Refusal(f"It is {self.names[mover]}'s turn, not {self.names[seat]}'s.")

    def play(self, seat: int, orders: Sequence[str], by: PlayedBy, salt: str, at: str) -> None:
        """Play one turn, or refuse it and change nothing."""
        self.check_turn_of(seat)
        dice = self.dice(self.turn + 1, salt)
        try:
            outcome = self.rules.apply(self.game.state, orders, dice)
        except (Illegal, Incomplete) as error:
            raise type(error)(self.with_names(str(error))) from None
        entry = Entry(
            turn=self.turn + 1,
            seat=seat,
            orders=", ".join(orders),
            at=at,
            by=by,
            salt=salt if dice.draws else "",
            chance=bool(dice.draws) or outcome.revealed,
            events=tuple(outcome.events),
        )
        self.game.log.append(entry)
        self.game.state, self.game.undo = outcome.state, None

    def preview(self, seat: int, orders: Sequence[str]) -> Outcome[object]:
        self.check_turn_of(seat)
        try:
            return self.rules.preview(self.game.state, orders)
        except (Illegal, Incomplete) as error:
            raise type(error)(self.with_names(str(error))) from None

    def bot_turn(self) -> str:
        if (seat := self.to_move) is None:
            raise Refusal("The game is over.")
        dice = Dice(self.game.seed, f"bot:{self.turn}")
        return self.rules.bot(self.table, self.hand(seat), dice)

    def play_for(self, seat: int, text: str, by: PlayedBy, salt: str, at: str) -> None:
        """Play a turn that the ruleset itself chose, so that a refusal is the ruleset's fault."""
        try:
            self.play(seat, self.read_orders(text), by, salt, at)
        except Refusal as error:
            raise PbemError(f'{self.game.ruleset} refused its own turn "{text}": {error}') from None

    def play_on(self, salt: str, at: str) -> list[int]:
        """Play every turn that needs nobody. Returns the seats whose queue was not legal."""
        dropped: list[int] = []
        for _ in range(_MOST_AUTOMATIC_TURNS):
            if (number := self.to_move) is None or self.game.paused:
                return dropped
            seat = self.seats[number]
            if forced := self.rules.forced(self.game.state):
                self.play_for(number, forced, "forced", salt, at)
            elif self._bot_plays(seat):
                self.play_for(number, self.bot_turn(), "bot", salt, at)
            elif not seat.queue:
                return dropped
            elif not self._play_queue(number, salt, at):
                dropped.append(number)
        raise PbemError(f"The bots played {_MOST_AUTOMATIC_TURNS} turns without ending the game.")

    def _bot_plays(self, seat: Seat) -> bool:
        # With everyone away, deadlines set the pace. Otherwise nobody would have time to return.
        if seat.away and seat.resigned is None:
            return any(other.present for other in self.game.seats)
        return not seat.present

    def _play_queue(self, number: int, salt: str, at: str) -> bool:
        seat = self.seats[number]
        for alternative in seat.queue.pop(0):
            try:
                self.play(number, self.read_orders(alternative), "queue", salt, at)
            except Refusal:
                continue
            return True
        seat.queue = []  # The later turns were planned on top of this one.
        return False

    def resign(self, seat: int) -> None:
        self.seats[seat].resigned, self.seats[seat].queue = self.turn, []
        self.game.undo = None
        if sum(other.resigned is None for other in self.game.seats) < 2:
            self.game.ended = "resignation"
