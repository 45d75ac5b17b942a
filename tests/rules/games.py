"""Setting up games for the rules tests, from options or from a diagram."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pbem.games.desert import Desert
from pbem.games.desert import state as desert
from pbem.games.desert.maps import Map
from pbem.games.timbuktu import Timbuktu
from pbem.games.timbuktu import state as timbuktu
from pbem.rules import Dice
from pbem.rules.api import AnyRules
from pbem.text.yaml_read import read_file

ROOT = Path(__file__).parents[2]
FIRST_TRACK = ROOT / "tests" / "fixtures" / "first-track.yaml"


def read(path, kind):
    return read_file(Path(path), kind)


class Loaded(Dice):
    """Dice that show the given pips."""

    def __init__(self, *pips):
        super().__init__("loaded")
        self.pips = list(pips)

    def roll(self, sides=6):
        self.draws += 1
        return self.pips.pop(0)


@dataclass(frozen=True)
class Game:
    rules: AnyRules
    state: object
    events: tuple = ()
    revealed: bool = False

    def play(self, *turns, dice=None):
        """The game after these turns, with the news of the last."""
        game = self
        for turn in turns:
            after = self.rules.apply(game.state, self.rules.parse(turn), dice or Dice("test"))
            game = Game(self.rules, after.state, tuple(after.events), after.revealed)
        return game

    def preview(self, turn):
        outcome = self.rules.preview(self.state, self.rules.parse(turn))
        return Game(self.rules, outcome.state, tuple(outcome.events), outcome.revealed)

    def edit(self, **fields):
        return Game(self.rules, replace(self.state, **fields))

    def edit_player(self, seat, **fields):
        players = list(self.state.players)
        players[seat - 1] = replace(players[seat - 1], **fields)
        return self.edit(players=tuple(players))

    def stored(self):
        """The same game, read back from plain data."""
        kind = type(self.rules)
        setup = msgspec.convert(msgspec.to_builtins(self.rules.setup), kind.setup_type)
        return Game(kind(setup), msgspec.convert(msgspec.to_builtins(self.state), kind.state_type))

    def turns(self, strategy, seed="test"):
        """The game after each turn of "bot" or "any_turn", to the end."""
        game, dice = self, Dice(seed)
        while game.to_move:
            choose = getattr(self.rules, strategy)
            turn = self.rules.forced(game.state) or choose(
                game.table, game.hand(game.to_move), dice
            )
            game = game.play(turn, dice=dice)
            yield game

    def hand(self, seat=1):
        return self.rules.hand(self.state, seat)

    def news(self, seat=None):
        """What one seat, or a spectator, is told of the last turn."""
        return " ".join(e.text for e in self.events if e.only is None or seat in e.only)

    @property
    def table(self):
        return self.rules.table(self.state)

    @property
    def to_move(self):
        return self.rules.to_move(self.state)

    @property
    def scores(self):
        return list(self.rules.scores(self.state))


def new(ruleset, players=2, seed="test", dice=None, **options):
    rules = ruleset(ruleset.configure(players, {k: str(v) for k, v in options.items()}, read))
    opening = rules.start(dice or Dice(seed))
    return Game(rules, opening.state, tuple(opening.events))


def write(folder, text, name="file.yaml"):
    path = folder / name
    path.write_text(text)
    return path


def position(diagram, players=2, river=(), villages=None, supply=None, open_scores=False, **fields):
    """A Desert game after the opening, with seat 1 to move.

    The diagram is written as in a game file: `R1` is seat 1's red leader, `r1` a camel of it,
    `()` a palm, `~2` water, `$3` a full bazaar. Columns b, d, f... sit half a hex lower.
    Leaders that it leaves out are walled in below it, where they can do nothing.
    """
    rows = [[".." if cell == "." else cell for cell in line.split()] for line in lines(diagram)]
    width = max(10, len(rows[0]))
    blank = desert.Setup(players, 1, Map(("#",)))
    shown = {cell for row in rows for cell in row}
    leaders = [f"{c[0].upper()}{seat}" for seat in blank.seats for c in blank.colours_of(seat)]
    absent = [leader for leader in leaders if leader not in shown]
    for first in range(0, len(absent), 5):
        rows += [[], [cell for leader in absent[first : first + 5] for cell in (leader, "##")]]
    rows = [row + ["##"] * (width - len(row)) for row in rows]
    terrain = tuple("".join("#" if cell == "##" else "." for cell in row) for row in rows)
    djinns = (fields["djinn"],) if fields.get("djinn") else ()
    djinns += fields.get("djinn_deck", ())
    setup = replace(
        blank,
        map=Map(terrain, river=tuple(river), villages=villages or {}),
        modules=("bazaars",) if villages else (),
        open_scores=open_scores,
        djinn_deck=djinns if len(djinns) != 1 else djinns * 2,
    )
    state = desert.State(
        to_move=1,
        board=tuple(" ".join(row) for row in rows),
        supply=dict.fromkeys(desert.COLOURS, 20) | (supply or {}),
        players=(desert.Player(),) * players,
        camel_turns=10,
    )
    return Game(Desert(setup), replace(state, **fields))


def lines(diagram):
    return diagram.strip().splitlines()


def cell(game, name):
    return game.state.board[int(name[1:]) - 1].split()[ord(name[0]) - ord("a")]


def enclosed(game):
    return {name for enclosure in game.state.enclosures for name in enclosure.hexes}


def race(*fields, camels=30, cards=timbuktu.CARDS, pile=("tent", "jeep"), **options):
    """A Timbuktu game with seat 1 to move and a player on each field. A lone one gets a rival.

    Unless a track is given, it is the first release's.
    """
    options.setdefault("track", FIRST_TRACK)
    fields = fields if len(fields) > 1 else (*fields, 0)
    players = tuple(timbuktu.Player(field, camels, tuple(cards)) for field in fields)
    return Game(new(Timbuktu, len(fields), **options).rules, timbuktu.State(1, players, pile))
