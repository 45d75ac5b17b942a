"""Flushing to the drive."""

import errno

import pytest

from pbem.disk import replace_file


@pytest.mark.parametrize(("is_supported", "calls"), [(True, ["full"]), (False, ["full", "fsync"])])
def test_macos_gets_a_full_sync_where_the_file_system_has_one(
    tmp_path, monkeypatch, is_supported, calls
):
    made = []

    def control(_descriptor, command):
        made.append({51: "full"}[command])
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Not supported")

    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", control)
    monkeypatch.setattr("os.fsync", lambda _: made.append("fsync"))
    replace_file(tmp_path / "file", b"data")
    assert made == calls
