"""Go against real records: the count, the proposal of dead stones, and the SGF export.

Run it as `python -m benchmarks.go_records FOLDER`. The folder holds go/*.sgf, counted games with
marked territory, and go-endings/*.json, final positions with the right owner of each point.
A stone is marked as dead if the record gives its point to the rival. Leads are Black's.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import perf_counter

from sgfmill.sgf import Sgf_game

from pbem.games.classics.go import Go, bot, gnugo
from pbem.games.classics.go.count import counted
from pbem.games.classics.go.groups import in_order
from pbem.games.classics.go.orders import dead_order
from pbem.games.classics.go.playouts import likely_dead
from pbem.games.classics.go.state import Setup
from pbem.games.classics.table import FIRST, SECOND
from pbem.rules import (
    BadOptions,
    Dice,
    Illegal,
    ProgramFailed,
    Scoresheet,
    SeenTurn,
    find_program,
    run_program,
)

AREA_RULES = ("chinese", "aga", "new zealand", "nz")


def lead_of(result):
    """Black's lead in a result such as W+3.5."""
    return 0 if "+" not in result else float(result[2:]) * (1 if result[0] == "B" else -1)


def sign(lead):
    return (lead > 0) - (lead < 0)


def played(rules, state, *turns):
    for turn in turns:
        state = rules.apply(state, rules.parse(turn), Dice("")).state
    return state


def replayed(record):
    """The rules, the state after the last two passes, and the owner of each marked point."""
    root, size = record.get_root(), record.get_size()
    is_area = root.has_property("RU") and root.get("RU").lower() in AREA_RULES
    options = {"size": size, "komi": record.get_komi(), "handicap": record.get_handicap() or 0}
    options["rules"] = "chinese" if is_area else "japanese"
    rules = Go(Go.configure(2, {key: str(value) for key, value in options.items()}, None))
    state, owners = rules.start(Dice("")).state, {}

    def name(spot):
        return rules.setup.grid.name_at(spot[1], size - 1 - spot[0])

    for node in record.get_main_sequence():
        colour, spot = node.get_move()
        if colour and spot and rules.position(state).is_counting:
            state = played(rules, state, "resume")
        if colour and not rules.position(state).is_counting:
            skipped = ["pass"] * ("bw"[rules.to_move(state) - 1] != colour)
            state = played(rules, state, *skipped, name(spot) if spot else "pass")
        for seat, key in enumerate(("TB", "TW"), 1):
            if node.has_property(key):
                owners |= dict.fromkeys(map(name, node.get(key)), seat)
    while not rules.position(state).is_counting:
        state = played(rules, state, "pass")
    return rules, state, owners


def explanation(position, owners):
    """Why our count of a finished game may differ from its record, which marks these owners."""
    count, stones = position.count, position.stones
    groups = {position.regions[point] for point in stones if point not in count.dead}
    unmarked = [g for g in groups if {owners.get(p) for p in g.border} - {None} == {3 - g.seat}]
    if left := {point for group in unmarked for point in group.points}:
        lead = position.count_with(left.union(count.dead)).lead
        return (
            f"It leaves {len(left)} stones unmarked in the rival's territory. "
            f"With those dead too, we count {lead:+g}."
        )
    marked = {p: seat for p, seat in owners.items() if p in count.dead or p not in stones}
    if points := in_order({point for point, _ in marked.items() ^ count.territory.items()}):
        return f"It has another owner for {' '.join(points)}."
    return "It marks the same territory as we do, so its result is not the count of its marks."


def gnugo_lead(rules, state):
    """Black's lead as GNU Go counts our export, less the handicap points that it omits."""
    first = bool(rules.setup.handicap)
    turns = [SeenTurn(n % 2 + 1, move, {}) for n, move in enumerate(state.moves, first)]
    sheet = Scoresheet("game", "BW", "", turns, rules.table(state), rules.final_result(state))
    flags = [f"--{rules.setup.rules}-rules", "--score", "aftermath", "-l", "-"]
    command = [find_program("gnugo"), *flags]
    output = run_program(command, rules.export_as("sgf", sheet), 120)
    found = re.search(r"(B|W)\w+ wins by ([0-9.]+)|Jigo", output)
    lead = lead_of(f"{found[1]}+{found[2]}") if found[1] else 0
    return lead - (rules.setup.bonus - rules.setup.komi)


def games(folder):
    tally, finals = Counter(), []
    for path in sorted(folder.glob("*.sgf")):
        record = Sgf_game.from_bytes(path.read_bytes())
        tally["games"] += 1
        try:
            rules, state, owners = replayed(record)
        except (BadOptions, Illegal) as error:
            print(f"{path.name}: refused. {error}")
            continue
        stones = rules.position(state).stones
        dead = [point for point in stones if owners.get(point) == 3 - stones[point].seat]
        state = played(rules, state, dead_order(dead), "agree")
        position, recorded = rules.position(state), lead_of(record.get_root().get("RE"))
        count = position.count
        tally["with the recorded winner"] += sign(count.lead) == sign(recorded)
        tally["with the recorded margin"] += count.lead == recorded
        if count.lead != recorded:
            why = explanation(position, owners)
            print(f"{path.name}: {count.lead:+g}, but the record has {recorded:+g}. {why}")
        if gnugo.is_installed():
            lead = gnugo_lead(rules, state)
            tally["exports with GNU Go's winner"] += sign(lead) == sign(count.lead)
            tally["exports with GNU Go's margin"] += lead == count.lead
            if lead != count.lead:
                print(f"{path.name}: {count.lead:+g}, but GNU Go counts {lead:+g}")
        finals.append((rules.setup, position.stones, set(count.dead), set()))
    for what, number in tally.items():
        print(f"{number} {what} ({number / tally['games']:.1%})")
    return finals


def ending(path):
    """The set-up, the stones, the dead ones, and those that may be called either."""
    data = json.loads(path.read_text())
    setup = Setup(len(data["board"]), 0, 7.5)
    board, owners = ("".join(data[key]) for key in ("board", "correct_ownership"))
    points = list(zip(setup.grid.cells, board.upper(), owners, strict=True))
    stones = {point: FIRST if sign == "B" else SECOND for point, sign, _ in points if sign != " "}
    dead = {point for point, sign, owner in points if point in stones and owner not in (sign, "*")}
    return setup, stones, dead, {point for point, _, owner in points if owner == "*"}


def own_estimate(setup, stones):
    return likely_dead(setup.grid, stones)


def proposals(title, finals):
    late = []

    def with_gnugo(setup, stones):
        try:
            return bot.dead_by_gnugo(setup, stones, gnugo.PROPOSAL_SECONDS)
        except ProgramFailed:
            late.append(setup)
            return own_estimate(setup, stones)

    for propose in [own_estimate] + [with_gnugo] * gnugo.is_installed():
        exact = winners = wrong = 0
        times = []
        for setup, stones, dead, either in finals:
            began = perf_counter()
            found = propose(setup, stones) - either
            times.append(perf_counter() - began)
            exact, wrong = exact + (found == dead), wrong + len(found ^ dead)
            winners += len({counted(setup, stones, (0, 0), d).winner for d in (found, dead)}) == 1
        print(
            f"{title}, {propose.__name__}: {exact} of {len(finals)} markings are right, and "
            f"{winners} winners; {wrong} of {sum(len(f[1]) for f in finals)} stones are wrong; "
            f"{median(times):.2f} s at the median, {max(times):.2f} s at most"
        )
    print(f"{title}: GNU Go failed or ran out of time in {len(late)}")


def main(folder):
    proposals("go", games(Path(folder) / "go"))
    paths = sorted((Path(folder) / "go-endings").glob("*.json"))
    proposals("go-endings", [ending(path) for path in paths])


if __name__ == "__main__":
    main(*sys.argv[1:])
