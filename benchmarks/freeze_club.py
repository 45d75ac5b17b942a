"""Have a release run the busy club of tests/old_club.py, and freeze what it leaves behind.

Run `python -m benchmarks.freeze_club COMMIT` once for each release. The upgrade tests take over
every club in tests/fixtures/clubs.
"""

import argparse
import gzip
import shutil
import tarfile
import tempfile
from contextlib import chdir
from pathlib import Path

from benchmarks.releases import anonymous, install, install_release
from tests import old_club
from tests.club import Clock
from tests.releases import RemoteClub, console

# What pip notes about an installation, which names folders of this machine.
PIP_NOTES = shutil.ignore_patterns("__pycache__", "direct_url.json", "RECORD")


def freeze(commit: str, scratch: Path) -> Path:
    """Return a folder that holds what `old_club.thaw` expects."""
    source, site = install_release(commit, scratch)
    plug_in = install(source / "tests" / "plugin", scratch / "plug-in")
    frozen = scratch / "frozen"
    shutil.copytree(plug_in, frozen / "plug-in", ignore=PIP_NOTES)
    shutil.copy(source / "config.example.yaml", frozen)
    (frozen / "club").mkdir()
    with chdir(frozen / "club"), console(site, plug_in) as program:
        club = RemoteClub(frozen / "club", Clock(), program)
        old = old_club.build(club, source, commit)
        old_club.write_facts(old, frozen)
        later = shutil.copytree(club.folder, frozen / "later")
        old_club.play_on_and_lose_the_database(RemoteClub(later, club.clock, program), old)
    for cache in frozen.glob("*/data/cache"):  # Bytecode, which is bound to this machine.
        shutil.rmtree(cache)
    return frozen


def hide_folder(name: str, frozen: Path) -> None:
    """Reword the messages that name the scratch folder. SQLite needs their length unchanged."""
    stand_in = "/srv/".ljust(len(name), "x")
    for path in filter(Path.is_file, frozen.rglob("*")):
        data = path.read_bytes()
        if path.suffix == ".gz" and name.encode() in gzip.decompress(data):
            raise SystemExit(f"{path.name} names a folder of this machine.")
        if name.encode() in data:
            path.write_bytes(data.replace(name.encode(), stand_in.encode()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    commit = parser.parse_args().commit
    if (target := old_club.CLUBS / f"{commit}.tar.xz").exists():
        parser.error(f"{target} exists, and a frozen club is never written again.")
    with tempfile.TemporaryDirectory() as scratch:
        frozen = freeze(commit, Path(scratch))
        hide_folder(scratch, frozen)
        with tarfile.open(target, "w:xz") as archive:
            archive.add(frozen, ".", filter=anonymous)
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main()
