"""Install an earlier release from git. Release 9a72662 also needs `pip install openskill`."""

import subprocess
import sys
from pathlib import Path
from tarfile import TarInfo

from tests.releases import ROOT


def install(source: Path, target: Path) -> Path:
    flags = ["--quiet", "--disable-pip-version-check", "--no-deps", "--no-build-isolation"]
    command = [sys.executable, "-m", "pip", "install", *flags, "--target", target, source]
    subprocess.run(command, check=True)
    return target


def install_release(commit: str, folder: Path) -> tuple[Path, Path]:
    """Return the release's source tree, and the folder that it is installed in."""
    source = folder / "source"
    source.mkdir()
    tree = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
    subprocess.run(["tar", "-x", "-C", source], input=tree, check=True)
    return source, install(source, folder / "site")


def anonymous(entry: TarInfo) -> TarInfo:
    """A filter for archives that leaves out the owner of each file."""
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry
