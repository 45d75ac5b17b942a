"""Every row of the command table, tried by every role."""

import inspect

import pytest

from pbem.commands.table import COMMANDS
from tests.club import typed_mail

LINES = {
    "board": "board dunes", "history": "history dunes", "preview": "preview forward 1",
    "queue": "queue forward 1", "say": "say hello", "undo": "undo", "nudge": "nudge",
    "resign": "resign", "rematch": "rematch", "games": "games", "rules": "rules timbuktu",
    "create": "create desert", "join": "join open", "watch": "watch dunes", "leave": "leave dunes",
    "ratings": "ratings", "set": "set zone UTC", "vacation": "vacation 1d", "stop": "stop",
    "start": "start", "help": "help",
    "new": "new desert other --player bot --player Di <di@rig.test>",
    "move": "move dunes --as Ann forward 1", "pause": "pause dunes", "resume": "resume paused",
    "extend": "extend dunes 1d", "end": "end dunes", "announce": "announce dunes Don't dawdle",
    "resend": "resend dunes", "invite": "invite di@rig.test", "list": "list",
    "show": "show dunes --all", "hint": "hint dunes", "rewind": "rewind dunes --to 0",
    "replace": "replace dunes Ann bot", "adopt": "adopt dunes", "revert": "revert dunes",
    "status": "status", "trace": "trace ann@rig.test", "outbox": "outbox --retry",
    "retry": "retry", "dismiss": "dismiss",
}  # fmt: skip


@pytest.fixture
def table(club):
    """Ann has drawn a card and is to move. Bob plays too, and Eve watches."""
    club.new("timbuktu", "paused", "Cy bot")
    club.gm("pause paused")
    club.new("timbuktu")
    while club.turn() < 2 or club.mover() != "Ann":
        club.reply(club.mover(), "draw" if club.mover() == "Ann" else "forward 1")
    club.confirmed("Eve", "watch dunes")
    club.reply("Cy", "create desert open players=4")
    return club


def files(club):
    return {path.name: path.read_bytes() for path in club.file().parent.iterdir()}


def test_every_row_has_a_line_and_a_handler_that_takes_its_arguments():
    assert set(LINES) == set(COMMANDS)
    for command in COMMANDS.values():
        expected = [param.name for param in command.params] + ["text"] * bool(command.pattern)
        assert list(inspect.signature(command.load()).parameters)[1:] == expected


@pytest.mark.parametrize("name", COMMANDS)
def test_each_role(table, name):
    command, line = COMMANDS[name], LINES[name]
    for who in ("Stranger", "Eve", "Bob"):
        before = files(table)
        earlier = len(table.mails(who))
        table.deliver(typed_mail(who, line, table.last(who) if earlier else None))
        table.tick()
        if "Please confirm" in table.last(who):
            table.deliver(typed_mail(who, "yes", table.last(who)))
            table.tick()
        answers = table.mails(who)[earlier:]
        assert answers
        for answer in answers:
            if "The game is over" not in answer:
                assert "Drew a" not in answer and "HAND: " not in answer
                assert ("YOUR HAND" in answer) <= (who == "Bob")
        if command.role == "gm" or (command.role == "player" and who != "Bob"):
            assert files(table) == before
            assert not any("Please confirm" in answer for answer in answers)


@pytest.mark.parametrize("name", [name for name, c in COMMANDS.items() if c.role == "gm"])
def test_a_gm_by_mail_changes_nothing_before_confirming(table, name):
    before = files(table)
    answer = table.write("gm", LINES[name])
    assert files(table) == before
    asks = COMMANDS[name].proof == "confirmation" or name == "outbox"
    assert ("Please confirm" in answer) == asks
    if asks:
        answer = table.reply("gm", "yes")
    assert "Not done" not in answer and "Not understood" not in answer
    if (
        asks
        and COMMANDS[name].group.endswith("a game")
        and name not in ("invite", "adopt", "revert")
    ):
        assert files(table) != before
