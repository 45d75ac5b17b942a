"""Rulesets and engines that kill the process. They run in real processes, on the real clock."""

import json
import os
import subprocess

import pytest

from tests.club import Club, typed_mail

pytestmark = pytest.mark.slow

PLUGIN = """
import os
from tests.auction import Thinking

def step(name):
    if os.environ.get("DIES") == name:
        os._exit(9)

step("import")

class Fatal(Thinking):
    def table(self, state):
        step("first use")
        return super().table(state)

    def bot(self, table, hand, dice):
        step("bot")
        return super().bot(table, hand, dice)

    def bot_at_level(self, *arguments):
        step("hard bot")
        return super().bot_at_level(*arguments)
"""


class Host(Club):
    """A club with a Desert game, and a plug-in that dies at the step which `dies` names."""

    def __init__(self, folder):
        super().__init__(folder / "club")
        self.site, self.dies = folder / "site", ""
        (about := self.site / "fatal-1.dist-info").mkdir(parents=True)
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: fatal\nVersion: 1\n")
        (about / "entry_points.txt").write_text("[pbem.rules]\nfatal = fatal:Fatal\n")
        (self.site / "fatal.py").write_text(PLUGIN)
        self.new(players="Cy Di")

    def process(self, line):
        path = os.pathsep.join([str(self.site), os.curdir])
        environment = os.environ | {"PYTHONPATH": path, "DIES": self.dies}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with self.spawn(line, env=environment, **pipes) as process:
            out = process.communicate()[0]
        return process.returncode, out

    def start(self, line):
        assert self.process(f"new {line} --player ann@rig.test")[0] == 0
        assert self.process("tick")[0] == 0

    def passes(self, count):
        return [self.process("tick")[0] for _ in range(count)]

    def held(self):
        return [game["name"] for game in json.loads(self.ok("list --json")) if game["held"]]


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


@pytest.mark.parametrize(("step", "deaths"), [("import", [9]), ("first use", [9, 9])])
def test_its_games_are_held_the_gm_is_told_and_the_others_go_on(host, step, deaths):
    for name in ("one", "two"):
        host.start(f"fatal {name} --player bob@rig.test")
    host.deliver(typed_mail("Bob", "bid 3", host.last("Bob", "one")))
    host.deliver(typed_mail("Cy", host.hint(), host.last("Cy")))
    host.dies = step
    assert host.passes(len(deaths) + 2) == [*deaths, 0, 0]
    assert host.turn() == 1 and host.held() == ["one", "two"]
    assert "kills the process, with status 9" in host.mails("gm")[0]
    status, said = host.process("status")
    assert status == 1 and 'The ruleset "fatal" is installed but broken' in said
    host.dies = ""
    assert host.passes(1) == [0] and host.held() == []
    assert host.last("Ann", "one").subject == "[one] Your turn (2)"
    assert host.process("status")[0] == 0


def test_an_engine_that_dies_takes_all_its_rulesets_along_at_one_death(host):
    pytest.importorskip("pyspiel")
    for name in ("connect4", "othello"):
        host.start(f"{name} {name} --player bob@rig.test")
    (host.site / "pyspiel.py").write_text("import os; os.abort()")
    host.deliver(typed_mail("Bob", "4", host.last("Bob", "connect4")))
    assert host.passes(2) == [-6, 0] and host.held() == ["connect4", "othello"]


def test_a_timeout_that_kills_the_process_is_put_off(host):
    host.start("fatal one --player bob@rig.test --deadline 1s --grace 0 --on-timeout bot")
    host.dies = "bot"
    while (first := host.process("tick")[0]) == 0:  # Until the second is up.
        pass
    assert [first, *host.passes(4)] == [9, 9, 9, 0, 0]
    assert "The game one failed" in host.last("gm") and host.run("status").status == 1


def test_a_hard_bot_that_kills_the_process_gives_way_to_the_quick_one(host):
    assert host.process("new fatal one --player ann@rig.test --player bot:hard")[0] == 0
    host.passes(1)
    host.deliver(typed_mail("Ann", "bid 3", host.last("Ann")))
    host.dies = "hard bot"
    assert host.passes(4) == [9, 9, 9, 0]
    assert host.last("Ann").subject == "[one] Your turn (3)" and "killed" in host.last("gm")
    host.process("dismiss")
    host.deliver(typed_mail("Ann", "bid 2", host.last("Ann")))
    assert host.passes(1) == [9]  # The hard bot is tried again.
