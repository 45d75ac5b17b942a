"""One run: a seed gives the settings and the steps, and the steps give a story."""

import random
import traceback
from typing import NamedTuple

from tests.simulator import ending
from tests.simulator.actions import ACTIONS
from tests.simulator.checks import audit
from tests.simulator.ledger import Breach
from tests.simulator.world import open_world

_SHARE_OF_ACTIONS = 0.7
_FOCUS = 3  # The least weight of an action that a run is to dwell on.


class Step(NamedTuple):
    action: str
    seed: int


class Run(NamedTuple):
    steps: list[Step]  # Those in which something happened.
    story: list[str]
    breach: Breach | None
    counts: dict[str, int]
    settings: dict
    digest: str  # Of all mail to others than the GM.


def steps_of(seed, focus=()):
    """Steps without end. Each run leaves out some actions, and makes others more common."""
    rng = random.Random(f"steps {seed}")
    weights = {}
    for name, action in ACTIONS.items():
        own = random.Random(f"{name} {seed}")
        factor = own.choice([0.5, 1, 1, 3]) * (own.random() < _SHARE_OF_ACTIONS)
        weights[name] = action.weight * (1 if action.always else factor)
    weights |= {name: max(_FOCUS, weights[name]) for name in focus}
    while True:
        for name in rng.choices(list(weights), list(weights.values()), k=100):
            yield Step(name, rng.getrandbits(64))


def run(seed, steps, most=None):
    """Take the steps until `most` have happened, and then finish every game."""
    taken, story, breach = [], [], None
    with open_world(random.Random(f"settings {seed}"), audit) as world:

        def tell(line):
            if line:
                story.append("; ".join([line, *world.events]))
            world.events.clear()
            return line

        try:
            for step in steps:
                if len(taken) == most:
                    break
                taken.append(step)
                world.entropy.seed(f"entropy {step.seed}")
                doing = step.action.replace("_", " ")
                if not tell(ACTIONS[step.action].run(world, random.Random(step.seed))):
                    taken.pop()
            doing = "a pass or command, on the way to the end"
            world.entropy.seed("the end")
            ending.finish(world, random.Random(seed), tell)
        except Breach as error:
            breach = error
        except Exception as error:
            breach = Breach(f"an uncaught {type(error).__name__}", traceback.format_exc(-6))
        if breach:
            tell(doing)
        counts, digest = dict(world.ledger.counts), world.provider.digest.hexdigest()
        return Run(taken, story, breach, counts, world.settings, digest)


def simulate(seed, length, focus=()):
    return run(seed, steps_of(seed, focus), length)
