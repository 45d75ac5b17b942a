"""Umpire the game named on the command line, from cron. docs/umpires.md shows how."""

import json
import re
import subprocess
import sys
from collections import Counter

GAME = sys.argv[1]
RULES = "Name a berth from 1 to 9. The lowest berth that only one ship wants wins the game."

game = json.loads(subprocess.check_output(["pbem", "orders", GAME, "--json"]))
if game["wants_report"]:
    digits = {name: re.search(r"\b[1-9]\b", orders) for name, orders in game["orders"].items()}
    berths = {name: found[0] for name, found in digits.items() if found}
    ships = Counter(berths.values())
    seat = {name: f"seat {number}" for number, name in enumerate(game["players"], 1)}
    report = ["== all ==", RULES, "The wind is {roll 2d6} knots."]
    for name, berth in berths.items():
        report += [f"== {seat[name]} ==", f"Ships at your berth {berth}: {ships[berth]}."]
    if alone := [name for name, berth in berths.items() if ships[berth] == 1]:
        report += ["== result ==", seat[min(alone, key=berths.get)]]
    subprocess.run(["pbem", "report", GAME, "-"], input="\n".join(report).encode(), check=True)
