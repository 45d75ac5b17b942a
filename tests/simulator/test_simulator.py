"""A short run of the simulator, and that it can find, repeat and shorten a breach."""

import pytest

from tests.simulator import sealed, umpired
from tests.simulator.ledger import Breach
from tests.simulator.old_faults import OLD_FAULTS, put_back
from tests.simulator.runner import Step, run, simulate
from tests.simulator.shrink import account_of, shrink

SPAM = OLD_FAULTS[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "focus"),
    [
        (1, ()),
        (2, ("account_is_limited", "mailbox_refuses_for_a_while")),
        (3, ("crash_soon", "back_up", "restore_a_backup", "lose_the_database")),
    ],
)
def test_a_short_run_keeps_every_promise(seed, focus):
    done = simulate(seed, 150, focus)
    assert done.breach is None, account_of(seed, shrink(seed, done))
    assert done.counts["turns by player"] > 10


@pytest.mark.slow
def test_a_seed_gives_the_same_run_down_to_each_byte_of_mail():
    first, second = simulate(4, 60), simulate(4, 60)
    assert (first.story, first.digest) == (second.story, second.digest)
    assert first.digest != simulate(5, 60).digest


@pytest.mark.slow
def test_a_fault_that_is_put_back_is_caught_and_its_story_shortened():
    needed = ["start_a_game", "pass_soon", "play_into_the_spam_folder"]
    names = ["stranger_writes", *needed[:2], "robot_replies", needed[2], "look_at_status"]
    with put_back(SPAM):
        short = shrink(1, run(1, [Step(name, number) for number, name in enumerate(names)]))
    assert [step.action for step in short.steps] == needed
    assert "filed as spam" in account_of(1, short)
    assert run(1, short.steps).breach is None


@pytest.mark.parametrize("fault", OLD_FAULTS, ids=lambda fault: fault.name)
def test_each_old_fault_can_still_be_put_back(fault):
    with put_back(fault):
        assert simulate(1, 0).breach is None


@pytest.mark.slow
def test_sealed_games_end_with_no_leak():
    counts = sealed.simulate(1, 200)
    assert counts["games"] > 1 and counts["orders by player"] > 20


@pytest.mark.slow
def test_a_leak_of_sealed_orders_is_caught(monkeypatch):
    monkeypatch.setattr("pbem.intake.dispatch.has_secret_orders", lambda match: False)
    monkeypatch.setattr(sealed, "_GM_LOOKS", ("trace {address}",))
    with pytest.raises(Breach, match="a secret leaked"):
        sealed.simulate(1, 400)


@pytest.mark.slow
def test_umpired_games_end_with_no_leak():
    counts = umpired.simulate(1, 300)
    assert counts["lines by player"] > 5 and counts["secrets mailed"] > 100


@pytest.mark.slow
def test_a_leak_of_a_private_part_is_caught(monkeypatch):
    monkeypatch.setattr("pbem.rules.reports.Section.is_for", lambda part, seats: True)
    with pytest.raises(Breach, match="a secret leaked"):
        umpired.simulate(1, 300)
