"""GNU Backgammon as the judge of our exports."""

import re
import tempfile
from pathlib import Path

from pbem.rules import find_program, run_program


def score_by_gnubg(export: str) -> tuple[int, ...]:
    """The score at which GNU Backgammon arrives, which checks every move as it imports."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "match.mat")).write_text(export)
        commands = f"import mat {file}\nshow score\n"
        said = run_program([find_program("gnubg") or "gnubg", "-t", "-q", "-r"], commands, 60)
    found = re.findall(r"score \(after .*?\) is: .*? ([0-9]+), .*? ([0-9]+)", said)
    assert found and not re.search("invalid|illegal", said, re.IGNORECASE), said
    return tuple(map(int, found[-1]))
