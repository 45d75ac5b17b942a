"""Outside engines, such as GNU Go. Every game must also work without them."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence

_PLACES = ("/usr/games", "/usr/local/bin", "/opt/homebrew/bin")  # Cron's PATH lacks them.


class ProgramFailed(Exception):
    """It could not be started, took too long, or ended with an error."""

    def __init__(self, cause: str, is_slow: bool = False) -> None:
        super().__init__(cause)
        self.is_slow = is_slow


def find_program(name: str) -> str | None:
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *_PLACES]))


def run_program(command: Sequence[str], text: str, seconds: float) -> str:
    """What the program prints when it is given this text. It is killed after so many seconds.

    It gets an empty home folder and none of our environment, which may hold the mail password.
    """
    with tempfile.TemporaryDirectory(prefix="pbem-engine-") as home:
        try:
            done = subprocess.run(
                command,
                input=text,
                capture_output=True,
                timeout=seconds,
                check=True,
                cwd=home,
                env={"HOME": home, "PATH": os.defpath, "LC_ALL": "C"},
                encoding="utf-8",
                errors="replace",
            )
        except subprocess.TimeoutExpired:
            raise ProgramFailed(f"{command[0]} took more than {seconds:g} seconds", True) from None
        except subprocess.CalledProcessError as error:
            raise ProgramFailed(f"{command[0]} ended with status {error.returncode}") from None
        except OSError as error:
            raise ProgramFailed(f"{command[0]} could not be run: {error.strerror}") from None
    return done.stdout
