"""Run the simulator: `python -m tests.simulator --help`."""

import argparse
import gc
import sys
import time
from collections import Counter

from tests.simulator import sealed, umpired
from tests.simulator.actions import ACTIONS
from tests.simulator.old_faults import OLD_FAULTS, catch
from tests.simulator.runner import simulate
from tests.simulator.shrink import account_of, shrink


def explore(options):
    counts, began = Counter(), time.monotonic()
    for seed in range(options.first, options.first + options.seeds):
        run = simulate(seed, options.steps, options.focus)
        counts.update(run.counts, seeds=1, steps=len(run.steps), breaches=int(bool(run.breach)))
        print(f"Seed {seed}, {len(run.steps)} steps: {run.breach or 'no breach'}", flush=True)
        if run.breach and not options.keep_going:
            print(account_of(seed, shrink(seed, run)))
            return False
    for what, count in sorted(counts.items()):
        print(f"{count:9,} {what}")
    print(f"{time.monotonic() - began:.0f} s, with {time.process_time():.0f} s of CPU")
    return not counts["breaches"]


def explore_sealed(options):
    counts = Counter()
    for seed in range(options.first, options.first + options.seeds):
        print(f"Seed {seed}", flush=True)
        counts += (umpired if options.umpired else sealed).simulate(seed, options.steps)
    for what, count in sorted(counts.items()):
        print(f"{count:9,} {what}")
    return True


def catch_old_faults():
    missed = 0
    print("| fault put back | seed | steps | caught as |\n|---|---|---|---|")
    for fault in OLD_FAULTS:
        seed, run = catch(fault)
        missed += run is None
        found = f"{seed} | {len(run.steps)} | {run.breach.promise}" if run else "| | NOT CAUGHT"
        print(f"| {fault.name} | {found} |", flush=True)
    return not missed


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulator")
    add = parser.add_argument
    add("--first", type=int, default=1, help="the first seed")
    add("--seeds", type=int, default=200, help="how many seeds")
    add("--steps", type=int, default=1000, help="steps for each seed")
    add("--focus", nargs="+", default=(), choices=ACTIONS, metavar="ACTION", help="take it often")
    add("--keep-going", action="store_true", help="name every breach, and shrink none")
    add("--faults", action="store_true", help="put old faults back, and catch each")
    add("--sealed", action="store_true", help="play sealed rounds, and stop at a breach")
    add("--umpired", action="store_true", help="likewise play umpired games")
    options = parser.parse_args()
    gc.set_threshold(100_000)
    play = explore_sealed if options.sealed or options.umpired else explore
    sys.exit(0 if (catch_old_faults() if options.faults else play(options)) else 1)


main()
