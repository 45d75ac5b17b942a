"""Real games of checkers, played again: `python -m benchmarks.checkers_records FOLDER`.

The folder holds PDN files. Each game is entered move by move as its record spells it, and its last
move also below the whole score sheet. Then our own PDN of the game is read back.
"""

import sys

from tests.games.classics.checkers_records import (
    report,
)

if __name__ == "__main__":
    report(*sys.argv[1:]) if len(sys.argv) == 2 else sys.exit(__doc__)
