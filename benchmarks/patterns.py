"""Whether any mail costs more than linear time: `python -m benchmarks.patterns [patterns|mails]`.

`patterns` pumps every regular expression of pbem with long runs, and lists those that grow faster
than linearly. `mails` sends the largest mails that are read through a pass, and lists the slowest.
"""

import ast
import importlib
import pkgutil
import re
import sys
import tempfile
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.pumping import LARGE, SMALL, worst_growth

ROOT = Path(__file__).parent.parent
METHODS = ("match", "fullmatch", "search", "findall", "finditer", "sub", "subn", "split")
RUNS = ("a", "1", "a1 ", "1 ", '"', "a@", "<", ". ", "+", "a ")
SHAPES = ((19, 9_900), (1_900, 80))  # Lines and their length, within the limits of reading.
SLOW = 1.0
PLAYERS_WORDS = ("", "say", "tell Bob", "gm", "queue", "set zone", "set name", "vacation", "create")
GMS_WORDS = ("invite", "answer", "announce desert", "broadcast", "add", "new", "move", "readdress")
SAMPLES = ("vacation from 5 Jan until 7 Jan", "set zone UTC+2", "add bot", "begin", "tell Bob hi")


def watch_patterns():
    """From now on, note each pattern that pbem compiles or uses, with its place and method."""
    seen, compile_ = {}, re._compile

    def noting(source, flags):
        pattern, method, caller = compile_(source, flags), sys._getframe(1), sys._getframe(2)
        if (module := caller.f_globals["__name__"]).startswith("pbem."):
            seen.setdefault((pattern, method.f_code.co_name), f"{module}:{caller.f_lineno}")
        return pattern

    re._compile = noting
    return seen


def written_uses(module):
    """Each use of a pattern in the source. The pattern is None if it is only built when it runs."""
    nodes = list(ast.walk(ast.parse(Path(module.__file__).read_text())))
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr in METHODS:
            place, owner = f"{module.__name__}:{node.lineno}", value_of(node.value, module)
            if isinstance(owner, re.Pattern):
                yield owner, node.attr, place
            elif owner is re:
                source, *rest = (value_of(each, module) for each in calls[node].args)
                flags = sum(each for each in rest if isinstance(each, re.RegexFlag))
                yield source and re.compile(source, flags), node.attr, place


def value_of(node, module):
    """What an expression of the module's constants stands for, or else None."""
    if not any(isinstance(part, ast.Call) for part in ast.walk(node)):
        with suppress(NameError, AttributeError):
            return eval(ast.unparse(node), dict(vars(module)))
    return None


def all_uses(folder):
    """Each pattern with its method and place, and the places whose pattern was never seen."""
    seen = watch_patterns()
    from pbem.commands.command import COMMANDS

    found = pkgutil.walk_packages([str(ROOT / "pbem")], "pbem.")
    modules = [importlib.import_module(each.name) for each in found if "__main__" not in each.name]
    club, games = club_with_every_game(folder)
    for game in games:
        club.reply("Ann", f"Hello,\nI play {club.hint(game)} now.", club.last("Ann", game))
    for line in SAMPLES:
        club.reply("Ann", line)
        club.write("gm", line)
    written = [use for module in modules for use in written_uses(module)]
    uses = {(pattern, method): place for pattern, method, place in written if pattern}
    uses |= {(re.compile(c.pattern), "fullmatch"): f"command {n}" for n, c in COMMANDS.items()}
    used = {pattern for pattern, _ in uses}
    for (pattern, method), place in seen.items():
        if method != "compile" or pattern not in used:
            uses.setdefault((pattern, method), place)
    return uses, sorted({place for pattern, _, place in written if not pattern} - {*seen.values()})


def club_with_every_game(folder):
    from pbem.rules.registry import working_rulesets
    from tests.club import Club

    club = Club(folder)
    club.configure(limits={"answers_per_hour": 100_000})
    for name, rules in working_rulesets().items():
        club.new(name, name, " ".join(["Ann", "Bob", "Cy", "Di"][: max(2, min(rules.players))]))
    return club, list(working_rulesets())


def pump_patterns(folder):
    uses, unseen = all_uses(folder)
    print(f"{len(uses)} uses of patterns, on {SMALL} and {LARGE} characters. Not linear:")
    for (pattern, method), place in uses.items():
        if growth := worst_growth(pattern, method):
            text = f"{growth.start!r} + {growth.run!r}..."
            times = f"{growth.small * 1000:.0f} ms, {growth.large * 1000:.0f} ms"
            print(f"{place} {method} {pattern.pattern[:50]!r} on {text}: {times}")
    print("Not tried, as they are built from a mail's own words or never ran:", *unseen)


def send_mails(folder):
    from tests.club import typed_mail

    club, games = club_with_every_game(folder)
    cases = [("Ann", game, "") for game in games] + [("Ann", games[0], w) for w in PLAYERS_WORDS]
    cases += [("Ann", None, ""), ("Zed", None, ""), *(("gm", None, word) for word in GMS_WORDS)]
    turn_mails = {game: club.last("Ann", game) for game in games}
    mails = list(product(RUNS, SHAPES, cases))
    print(f"{len(mails)} mails, each in a pass of its own. Those over {SLOW} s of CPU:")
    times = []
    for run, (lines, width), (sender, game, word) in mails:
        line = f"{word} {run * (width // len(run))}x!".strip()
        club.deliver(typed_mail(sender, "\n".join([line] * lines), turn_mails.get(game)))
        began = time.process_time()
        club.tick()
        times.append(time.process_time() - began)
        if times[-1] > SLOW:
            print(f"{times[-1]:6.2f} {sender} about {game}: {lines} lines of {word!r} + {run!r}...")
    print(f"Median {median(times):.2f} s, slowest {max(times):.2f} s.")


if __name__ == "__main__":
    parts = {"patterns": pump_patterns, "mails": send_mails}
    if not set(sys.argv[1:]) <= set(parts):
        raise SystemExit(__doc__)
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            parts[part](Path(folder))
