"""How strong and how quick the classics' bots are, and what a long game costs to replay.

Run it as `python -m benchmarks.classics [GAMES [HARD_GAMES]]`. Times are processor time.
"""

import sys
from collections import Counter
from statistics import mean
from time import process_time

from pbem.games.classics.go import position
from pbem.rules import Dice
from pbem.rules.registry import ruleset

GAMES = [
    ("backgammon", {}),
    ("connect4", {}),
    ("othello", {}),
    ("checkers", {}),
    ("hex", {}),
    ("go", {"size": "9"}),
    ("go", {"size": "19"}),
]


def rules_for(name, options):
    kind = ruleset(name)
    return kind(kind.configure(2, options, None))


def duel(rules, one, other, games):
    """The wins, draws and losses of `one`, who takes each seat in turn, and its times in ms."""
    results, times = Counter(), []
    for number in range(games):
        dice, own = Dice("duel", str(number)), number % 2 + 1
        state = rules.start(dice).state
        while seat := rules.to_move(state):
            if not (turn := rules.forced(state)):
                table, hand, began = rules.table(state), rules.hand(state, seat), process_time()
                turn = (one if seat == own else other)(table, hand, dice)
                times += [1000 * (process_time() - began)] * (seat == own)
            state = rules.apply(state, rules.parse(turn), dice).state
        result = rules.final_result(state)
        results[0 if result.kind == "draw" else result.places[own - 1]] += 1
    return f"{results[1]}-{results[0]}-{results[2]} | {mean(times):.0f} / {max(times):.0f}"


def sealed_duel(rules, players, one, other, games):
    """As `duel`, with `other` in all remaining seats, and the mean scores of both."""
    results, times, scores = Counter(), [], Counter()
    for number in range(games):
        dice, own = Dice("duel", str(number)), number % players + 1
        state = rules.start(Dice("deal", str(number // players))).state
        while seats := rules.acting(state):
            table, orders = rules.table(state), {}
            for seat in seats:
                hand, began = rules.hand(state, seat), process_time()
                orders[seat] = rules.parse((one if seat == own else other)(table, hand, dice))
                times += [1000 * (process_time() - began)] * (seat == own)
            state = rules.resolve(state, orders, dice).state
        places = rules.final_result(state).places
        results[2 if places[own - 1] > 1 else int(places.count(1) == 1)] += 1
        for seat, score in enumerate(rules.scores(state), 1):
            scores[seat == own] += score / games
    points = f"{scores[True]:.1f} to {scores[False] / (players - 1):.1f} points"
    record = f"{results[1]}-{results[0]}-{results[2]}"
    return f"{record}, {points} | {mean(times):.0f} / {max(times):.0f}"


def cards(games=20, hard_games=6):
    """These games are short and lucky, so more of them are played."""
    for name, players, times in (("goofspiel", 2, 3), ("hearts", 4, 12)):
        kind = ruleset(name)
        rules = kind(kind.configure(players, {}, None))

        def hard(table, hand, dice, rules=rules):
            return rules.bot_at_level("hard", table, hand, (), dice)

        plain = sealed_duel(rules, players, rules.bot, rules.any_turn, 5 * games)
        strong = hard_games and sealed_duel(rules, players, hard, rules.bot, times * hard_games)
        print(f"| {name} | {plain} | {strong or ''} |", flush=True)


def replays():
    rules, dice = rules_for("go", {}), Dice("replay")
    state = rules.start(dice).state
    while len(state.moves) < 300:
        turn = rules.any_turn(rules.table(state), None, dice)
        state = rules.apply(state, [turn], dice).state
    position._kept.clear()
    began = process_time()
    rules.check(state)
    print(f"Opening a Go game of 300 moves: {1000 * (process_time() - began):.0f} ms")
    began, replayed = process_time(), rules.start(dice).state
    for move in state.moves:
        replayed = rules.apply(replayed, [move], dice).state
    print(f"Playing it again turn by turn: {1000 * (process_time() - began):.0f} ms")


def main(games=20, hard_games=6):
    replays()
    for name, options in GAMES:
        rules = rules_for(name, options)

        def hard(table, hand, dice, rules=rules):
            return rules.bot_at_level("hard", table, hand, (), dice)

        is_long = options.get("size") == "19"
        plain = duel(rules, rules.bot, rules.any_turn, games // 5 if is_long else games)
        strong = duel(rules, hard, rules.bot, hard_games) if hard_games and not is_long else ""
        print(f"| {name} {options.get('size', '')} | {plain} | {strong} |", flush=True)
    cards(games, hard_games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
