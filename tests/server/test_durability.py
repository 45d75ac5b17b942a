"""The order of writes, syncs, renames and commits. A kill cannot show it, as it loses no page.

The tests watch the standard library. At each step they copy what the database has committed, and
ask a server that starts from that copy, as after a power cut, what it knows.
"""

import errno
import os
import shutil
import sqlite3
import stat
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
import yaml

from tests.club import JUDGE, Club, typed_mail

FULL = 2  # PRAGMA synchronous.
connect = sqlite3.connect


class Step(NamedTuple):
    """Something that is about to happen, and what is stored just before."""

    kind: str
    database: bytes = b""  # As committed.
    file: bytes = b""
    path: Path | None = None  # The target of a rename.
    inode: int | None = None
    size: int | None = None
    synchronous: int | None = None


def stored(club):
    with closing(connect(club.folder / "data" / "pbem.sqlite")) as db:
        return db.serialize(), club.file().read_bytes()


def synchronous_after(pragmas):
    with closing(connect(":memory:")) as db:
        db.executescript(";".join(pragmas))
        return db.execute("PRAGMA synchronous").fetchone()[0]


@contextmanager
def watching(club):
    steps = []

    def syncing(real):
        def sync(descriptor):
            found = os.fstat(descriptor)
            kind = "sync folder" if stat.S_ISDIR(found.st_mode) else "sync file"
            steps.append(Step(kind, *stored(club), None, found.st_ino, found.st_size))
            real(descriptor)

        return sync

    def renaming(real):
        def rename(source, target, **options):
            found = Path(source).stat()
            steps.append(Step("rename", *stored(club), Path(target), found.st_ino, found.st_size))
            real(source, target, **options)

        return rename

    def traced(*arguments, **options):
        db, pragmas = connect(*arguments, **options), []

        def trace(statement):
            words = statement.strip().lower()
            if words.startswith("pragma") and "synchronous" in words:
                pragmas.append(statement)
            elif words.startswith(("commit", "end")):
                steps.append(Step("commit", synchronous=synchronous_after(pragmas)))

        db.set_trace_callback(trace)
        return db

    with (
        patch("os.fsync", syncing(os.fsync)),
        patch("os.replace", renaming(os.replace)),
        patch("os.rename", renaming(os.rename)),
        patch("sqlite3.connect", traced),
    ):
        yield steps


class Story(NamedTuple):
    club: Club
    old_file: bytes
    steps: list[Step]

    def renames_into(self, folder):
        return [step for step in self.steps if step.path and step.path.is_relative_to(folder)]

    def power_cut(self, step, file=None):
        """A server with what was stored at that step, or with this game file, and no mail."""
        folder = self.club.folder / "after"
        shutil.rmtree(folder, ignore_errors=True)
        club = Club(folder, self.club.clock)
        for path, data in (
            (folder / "data" / "pbem.sqlite", step.database),
            (club.file(), file or step.file),
        ):
            path.parent.mkdir()
            path.write_bytes(data)
        return club


def first_turn(club, way):
    old_file, orders = club.file().read_bytes(), club.hint()
    if way == "mail":
        club.deliver(typed_mail("Ann", orders, club.last("Ann")))
    with watching(club) as steps:
        if way == "move":
            club.ok(f"move dunes --as Ann '{orders}'")
        club.tick()
    assert club.turn() == 1
    return Story(club, old_file, steps)


@pytest.fixture(params=["mail", "move"])
def story(dunes, request):
    return first_turn(dunes, request.param)


def writing_of(club, steps):
    """The steps from the sync of the game's new file to the next commit."""
    file, folder = club.file().stat().st_ino, club.file().parent.stat().st_ino
    ours = [step for step in steps if step.inode in (file, folder) or step.kind == "commit"]
    start = next(index for index, step in enumerate(ours) if step.kind != "commit")
    return ours[start : start + 4]


def assert_written_durably(club, steps):
    writing = writing_of(club, steps)
    assert [step.kind for step in writing] == ["sync file", "rename", "sync folder", "commit"]
    assert writing[0].size == club.file().stat().st_size
    assert writing[1].path == club.file()


def test_a_game_file_is_written_whole_synced_renamed_and_its_folder_synced(story):
    assert_written_durably(story.club, story.steps)


def test_every_commit_is_synchronous(story):
    levels = {step.synchronous for step in story.steps if step.kind == "commit"}
    assert levels and min(levels) >= FULL


def test_until_its_folder_is_synced_a_lost_file_is_written_again(story):
    for step in writing_of(story.club, story.steps)[:3]:
        club = story.power_cut(step, story.old_file)
        with watching(club) as steps:
            club.tick()
        assert club.file().read_bytes() == story.club.file().read_bytes()
        assert_written_durably(club, steps)


def test_recovery_comes_first_so_even_a_refused_command_writes_the_file(story):
    club = story.power_cut(writing_of(story.club, story.steps)[0])
    assert club.run("resume dunes").status == 1
    assert club.file().read_bytes() == story.club.file().read_bytes()


def test_mail_leaves_only_after_its_turn_is_committed_and_stays_due_until_it_has_left(story):
    for name in ("Ann", "Bob"):
        (sending,) = story.renames_into(story.club.maildir(name))
        club = story.power_cut(sending)
        assert club.turn() == 1
        club.tick()
        assert club.last(name).raw == story.club.last(name).raw


def test_mail_is_moved_only_after_it_is_committed(dunes):
    story = first_turn(dunes, "mail")
    (moving,) = story.renames_into(dunes.maildir(JUDGE))
    club = story.power_cut(moving)
    club.tick()
    assert club.turn() == 1


def test_a_move_with_the_games_folder_full_succeeds_with_a_warning_and_plays_once(dunes):
    old, orders = dunes.file().read_bytes(), dunes.hint()
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        result = dunes.run(f"move dunes --as Ann '{orders}'")
        assert result.status == 0 and "Warning" in result.err and "No space" in result.err
        assert dunes.file().read_bytes() == old and dunes.turn() == 1
        assert "No space" in dunes.run("status").out
    dunes.tick()
    assert [entry["orders"] for entry in yaml.safe_load(dunes.file().read_text())["log"]] == [
        orders
    ]
    assert "All is well" in dunes.ok("status")
