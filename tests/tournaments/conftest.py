import json
from importlib.metadata import EntryPoint

import pytest

from pbem.rules import Outcome, Result, msg, registry
from tests.club import Club, address, typed_mail
from tests.match.test_ruleset_upgrades import forget_rulesets
from tests.plugin.pbem_tricks import State, Tricks


class Duel(Tricks):
    """Each plays one card from 1 to 9, and the highest wins. Tests choose the result with it."""

    title = "Duel"

    def start(self, dice):
        return Outcome(State((tuple(range(1, 10)),) * self.setup.players))

    def to_move(self, state):
        return len(state.played) + 1 if len(state.played) < self.setup.players else None

    def apply(self, state, orders, dice):
        return Outcome(State(state.hands, (*state.played, int(orders[0].split()[1]))))

    def final_result(self, state):
        places = Result.by_score(state.played).places
        return Result(places, "draw" if places.count(1) > 1 else "win", reason=msg("Cards down."))


class FourHanded(Duel):
    players = range(4, 5)


class Hall(Club):
    def cup(self, format, players="Ann Bob Cy Di", more="", ruleset="duel"):
        seats = [p if p == "bot" else f"'{p} <{address(p)}>'" for p in players.split()]
        flags = "".join(f" --player {seat}" for seat in seats)
        self.gm(f"tournament {ruleset} cup --format {format}{flags} {more}")

    def standings(self):
        return json.loads(self.ok("standings cup --json"))

    def points(self):
        return {row["player"]: row["points"] for row in self.standings()["table"]}

    def running(self):
        return [game for game in json.loads(self.ok("list --json")) if not game["over"]]

    def finish(self, game, winner=None):
        """The GM enters the turns. Without a winner it is a draw."""
        while movers := self.show(game)["to_move"]:
            self.ok(f"move {game} --as {movers[0]} play {9 if movers[0] == winner else 5}")
        self.tick()

    def all_reply(self, card):
        """Each player who is to move answers their mail, and one pass works them all."""
        for game in self.running():
            mover = game["to_move"][0]
            self.deliver(typed_mail(mover, f"play {card(mover)}", self.last(mover, game["name"])))
        self.tick()


@pytest.fixture
def hall(tmp_path, clock, monkeypatch):
    for name, rules in (("duel", "Duel"), ("four", "FourHanded")):
        monkeypatch.setitem(registry._entries(), name, EntryPoint(name, f"{__name__}:{rules}", ""))
    forget_rulesets()
    yield Hall(tmp_path, clock)
    forget_rulesets()
