import difflib
import gc
import os
import tempfile
from contextlib import suppress
from functools import cache

import pytest

from pbem.render import templates
from pbem.rules import find_program, run_program
from tests.club import Clock, Club
from tests.mailrig import mail_rig

RAM_DISK, ROOM_NEEDED = "/dev/shm", 2 * 2**30


def pytest_configure():
    """Keep temporary files in memory unless TMPDIR is set, since pbem syncs every write."""
    if "TMPDIR" not in os.environ and os.access(RAM_DISK, os.W_OK):
        disk = os.statvfs(RAM_DISK)
        if disk.f_bavail * disk.f_frsize >= ROOM_NEEDED and not disk.f_flag & os.ST_NOEXEC:
            tempfile.tempdir = RAM_DISK


def pytest_collection_finish():
    """Spare the garbage collector from walking the modules and collected tests again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def remembered_spellings():
    """Many tests read whole mails as commands, and so look up the same words thousands of times."""
    look_up = cache(difflib.get_close_matches)

    def close_matches(word, choices, *more, **options):
        return list(look_up(word, tuple(choices), *more, **options))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(difflib, "get_close_matches", close_matches)
        yield


@pytest.fixture(scope="session", autouse=True)
def remembered_dead_stones():
    """GNU Go takes a second to judge a position, and many tests end on the same one.

    Only the answers of the installed program are remembered, and no failure.
    """
    answers = {}

    def run_once(command, text, seconds):
        if "final_status_list" not in text or command[0] != find_program("gnugo"):
            return run_program(command, text, seconds)
        if (key := (*command, text)) not in answers:
            answers[key] = run_program(command, text, seconds)
        return answers[key]

    with pytest.MonkeyPatch.context() as patch:
        with suppress(ImportError):  # Go is an extra.
            patch.setattr("pbem.games.classics.go.gnugo.run_program", run_once)
        yield


@pytest.fixture
def clock(monkeypatch):
    fake = Clock()
    monkeypatch.setattr("pbem.engine.app.time", fake)
    return fake


@pytest.fixture
def rig():
    with mail_rig() as servers:
        yield servers


@pytest.fixture
def club(tmp_path, clock):
    """On local Maildirs."""
    return Club(tmp_path, clock)


@pytest.fixture
def dunes(club):
    """A Desert game in which Ann is to move, and then Bob."""
    club.new()
    return club


@pytest.fixture
def online(tmp_path, clock, rig):
    """On real IMAP and SMTP servers."""
    return Club(tmp_path, clock, rig)


@pytest.fixture
def live(tmp_path, rig):
    """On real servers and the real clock, for tests that start processes."""
    return Club(tmp_path, None, rig)


@pytest.fixture(autouse=True)
def shared_bytecode(tmp_path_factory, monkeypatch):
    """All clubs share one cache of compiled templates, since compiling takes longer than a test."""
    cache = templates._bytecode_cache(tmp_path_factory.getbasetemp() / "bytecode")
    monkeypatch.setattr(templates, "_bytecode_cache", lambda folder: cache)
