"""Positions of the classics for tests, reached by playing."""

from pbem.games.classics.backgammon.position import State, course
from pbem.rules import Dice, Illegal, Incomplete
from pbem.rules.registry import ruleset


class Game:
    def __init__(self, name, turns="", **options):
        kind = ruleset(name)
        self.rules = kind(kind.configure(2, {k: str(v) for k, v in options.items()}, None))
        self.state, self.news = self.rules.start(Dice("test")).state, ""
        self.play(*turns.split())

    def play(self, *turns):
        for turn in turns:
            outcome = self.rules.apply(self.state, self.rules.parse(turn), Dice("test"))
            self.state, self.news = outcome.state, " ".join(e.text for e in outcome.events)
        return self

    def refusal(self, turn):
        try:
            self.rules.apply(self.state, self.rules.parse(turn), Dice("test"))
        except (Illegal, Incomplete) as error:
            return str(error)
        raise AssertionError(f"{turn} was played")

    @property
    def seat(self):
        return self.rules.to_move(self.state)

    @property
    def table(self):
        return self.rules.table(self.state)

    @property
    def view(self):
        return self.table, self.rules.hand(self.state, self.seat)

    @property
    def result(self):
        assert self.seat is None
        return self.rules.final_result(self.state)

    def cells(self, seat):
        return {cell for cell, stone in self.table.stones.items() if stone.seat == seat}

    def bot(self, seed="bot"):
        return self.rules.bot(*self.view, Dice(seed))

    def finish(self, one, other, seed="finish"):
        """Play on with these methods of the rules, such as "bot" and "any_turn"."""
        dice = Dice(seed)
        while self.seat:
            self.play(getattr(self.rules, (one, other)[self.seat - 1])(*self.view, dice))
        return self


def backgammon_after(*moves, **options):
    """The position after these rolls, plays and words, which are not checked."""
    game = Game("backgammon", **options)
    *_, (_, _, game.state) = course(game.rules.setup, moves)
    return game


def backgammon_at(white, black, match=None, **state):
    """White is to play, with each side's checkers by its own points and the rest borne off."""
    game = Game("backgammon", **({"match": match} if match else {}))
    sides = [
        (15 - sum(side.values()), *(side.get(point, 0) for point in range(1, 26)))
        for side in (white, black)
    ]
    game.state = State(*sides, **{"turn": 1, **state})
    return game
