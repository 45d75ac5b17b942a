import os

import pytest

from pbem.render import templates
from tests.club import Clock, Club
from tests.mailrig import mail_rig


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may skip in CI: {report.longrepr}"
    return report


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
