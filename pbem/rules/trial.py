"""Loading rulesets so that one which kills the process does so only once.

A mark is on disk while a ruleset's code or engine is loaded. Whoever finds that mark left behind
tries the ruleset in a process of its own first.
"""

import subprocess
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from pbem.crashes import RULESET, CrashMark

_PATIENCE = 60  # Seconds.
_SURVIVED = "survived"
_data_folder: Path | None = None
_faults: dict[str, str] = {}  # By module. A daemon does not try a faulty one again.


def keep_marks_in(data_folder: Path) -> None:
    global _data_folder
    _data_folder = data_folder


def loading(module: str) -> AbstractContextManager[None]:
    return CrashMark(_data_folder, RULESET + module) if _data_folder else nullcontext()


def fatal_fault(module: str, ruleset: str) -> str | None:
    """Why this module must not be loaded, if it killed an earlier process and still does."""
    if _data_folder is None or not (mark := CrashMark(_data_folder, RULESET + module)).crashes:
        return None
    if (fault := _faults.get(module) or _try(ruleset)) is None:
        mark.clear()
        return None
    return _faults.setdefault(module, fault)


def _try(ruleset: str) -> str | None:
    script = f"from pbem.rules.registry import try_out; try_out({ruleset!r}); print({_SURVIVED!r})"
    command = [sys.executable, "-P", "-c", script]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        return f"it does not load in {_PATIENCE} seconds."
    if _SURVIVED.encode() in done.stdout:
        return None
    status = done.returncode
    how = f"signal {-status}" if status < 0 else f"status {status}"
    return f"loading it kills the process, with {how}."
