"""Kill `pbem serve` at random while games are played, and check that nothing is lost or doubled.

python -m benchmarks.soak [--kills 1000] [--seed 1]
"""

import argparse
import tempfile
from pathlib import Path

from tests.club import Club
from tests.mailrig import mail_rig
from tests.soak import soak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with mail_rig() as rig, tempfile.TemporaryDirectory() as folder:
        figures = soak(Club(Path(folder), None, rig), arguments.kills, arguments.seed)
    for name, value in figures.items():
        print(f"{name}: {value}")
    print("No turn was lost or doubled, no mail was lost, and no file was torn.")


if __name__ == "__main__":
    main()
