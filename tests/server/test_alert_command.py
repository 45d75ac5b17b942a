"""`alert_command`."""

import os
import select

import pytest

from pbem.shell import run_alert_command


def test_the_text_comes_on_standard_input_and_is_never_run(tmp_path):
    text = "Zoë: $(exit 1) `false`\n"
    assert run_alert_command(f"cat > {tmp_path}/alert", text) is None
    assert (tmp_path / "alert").read_bytes() == text.encode()


def test_a_command_need_not_read_the_text():
    assert run_alert_command("true", "x" * 10**6) is None


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("echo hunter2; exit 3", "exited with status 3"),
        ("no-such-pager hunter2", "program was not found. Give the program's full path"),
        ("/dev/null", "Check its permissions"),
        ("kill -9 $$", "killed by signal 9"),
        ("a\0b", "could not be started"),
    ],
)
def test_a_failure_is_explained_without_the_command_or_its_output(command, words):
    failure = run_alert_command(command, "text")
    assert words in failure
    assert "hunter2" not in failure


def test_a_command_that_hangs_is_stopped_with_its_children(tmp_path, monkeypatch):
    monkeypatch.setattr("pbem.shell.PATIENCE", 0.5)
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert "was stopped" in run_alert_command(f"sleep 60 > {pipe} & wait", "text")
        assert select.select([reader], [], [], 10)[0]  # The pipe ends when its last writer does.
