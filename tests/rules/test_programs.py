"""Running an outside engine."""

import pytest

from pbem.rules import ProgramFailed, run_program


def test_an_engine_gets_none_of_our_environment(monkeypatch):
    monkeypatch.setenv("PBEM_PASSWORD", "secret")
    seen = run_program(["env"], "", 30)
    assert "HOME=" in seen and "secret" not in seen


@pytest.mark.parametrize(("command", "is_slow"), [(["sleep", "60"], True), (["false"], False)])
def test_a_slow_engine_is_told_from_a_broken_one(command, is_slow):
    with pytest.raises(ProgramFailed) as failure:
        run_program(command, "", 0.1 if is_slow else 30)
    assert failure.value.is_slow == is_slow
