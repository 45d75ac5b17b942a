"""Whether a loop dominates a Timbuktu track. See docs/games.md.

Exits with 1 if one does on the track that is given, by default the built-in one.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.bots import heading, row
from pbem.games.timbuktu.state import Track
from pbem.text.yaml_read import read_file
from tests.duels.timbuktu_track import (
    BUILT_IN,
    PURSES,
    fastest,
    survey,
)

FIRST = Path(__file__).parents[1] / "tests" / "fixtures" / "first-track.yaml"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", nargs="?", type=Path, default=BUILT_IN)
    path = parser.parse_args().track
    heading("track", "play", *map(str, PURSES))
    for each in (FIRST, path):
        found = survey(read_file(each, Track))
        row(each.name, "loops, no dice", *found.without_dice)
        row(each.name, "dice, no loops", *(f"{turns:.1f}" for turns in found.straight))
        row(each.name, "dice and loops", *(f"{turns:.1f}" for turns in found.looping))
    print(f"\nWithout dice, from 21 camels: {', '.join(fastest(read_file(path, Track), 21))}.")
    return int(found.has_dominant_loop)


if __name__ == "__main__":
    sys.exit(main())
