"""Each kind of mail in two games and in a club's month, against tests/fixtures/transcripts/.

After a deliberate change, write them again and read the diff:

    TRANSCRIBE=1 pytest tests/whole/test_transcripts.py
"""

import difflib
import os
import re
from pathlib import Path

import pytest

from tests.club import Clock
from tests.releases import console
from tests.transcript import Transcript

TRANSCRIPTS = Path(__file__).parents[1] / "fixtures" / "transcripts"
MOST_DIFF_LINES = 300
ANN, BOB, CY = (f"--player '{name} <{name.lower()}@rig.test>'" for name in ("Ann", "Bob", "Cy"))


def whole_game(club, name, skipped):
    """Write a turn from the middle and the last one. `skipped` counts the turns before each."""
    with club.skipping():
        club.play(skipped[0], name)
    club.play(1, name)
    with club.skipping():
        club.play(skipped[1], name)
    assert not club.show(name)["over"]
    club.play(1000, name)
    for line in (f"show {name}", f"show {name} --json", f"verify {name}", "list"):
        club.pbem(line)


def desert(club):
    options = "--option modules=all --option map=river --seed sand"
    club.pbem(f"new desert dunes {ANN} {BOB} {options}")
    club.html(club.last("Ann"))
    whole_game(club, "dunes", skipped=(25, 16))


def timbuktu(club):
    club.pbem(f"new timbuktu race {ANN} {BOB} --player bot --seed salt")
    whole_game(club, "race", skipped=(12, 11))
    club.html(club.last("Ann"))


def month(club):
    club.is_brief = True
    club.configure(outage="1d", limits={"answers_per_hour": 100}, on_timeout="bot")
    for chapter in (
        newcomers,
        a_first_game,
        table_talk,
        own_settings,
        open_games,
        the_gm_by_mail,
        the_gm_at_the_terminal,
        a_damaged_file,
        late_players,
        leaving,
    ):
        club.lines += ["", f"######## {chapter.__name__.replace('_', ' ')}"]
        chapter(club)


def newcomers(club):
    club.pbem("list")
    club.pbem("status")
    for text in ("Is anyone there?", "create desert", "set zone UTC", "help", "games"):
        club.write("Zed", text)
    club.pbem("invite 'Di <di@rig.test>'")
    for text in ("games", "rules", "rules chess", "rules timbuktu", "ratings", "board", "hlep"):
        club.reply("Di", text)
    club.write("gm", "help")


def a_first_game(club):
    for flags in (ANN, f"{ANN} {ANN}", f"{ANN} {BOB} --option modules=jinns"):
        club.pbem(f"new desert dunes {flags}")
    club.pbem(f"new desert dunes {ANN} {BOB} --seed club")
    first = club.last("Ann")
    for text in ("red a1", "rde f7", "Thanks, I will think about it.", "yes", "history", "undo"):
        club.reply("Ann", text)
    club.reply("Bob", club.hint())
    club.reply("Ann", f"preview {club.hint()}")
    club.reply("Ann", f"Hello all,\n{club.hint()}\nBest wishes, Ann")
    club.reply("Ann", first.example, first)
    club.reply("Bob", "no", club.write("Bob", club.hint()))
    club.reply("Bob", "yes", club.write("Bob", club.hint()))
    club.answers("ann@work.test", club.hint(), club.last("Ann"))
    club.reply("Ann", "yes")
    club.answers("ann@work.test", club.hint(), club.last("Ann"))


def table_talk(club):
    club.reply("Di", "watch dunes")
    for text in ("watch dunes", "say Go on!", "history dunes"):
        club.reply("Di", text)
    club.reply("Ann", "say Your move, I think.")
    for name in ("Ann", "Ann", "Bob"):
        club.reply(name, "nudge")
    for verdict in ("no", "yes"):
        club.reply("Ann", "undo")
        club.reply("Bob", verdict)
    for text in ("queue red a1 or blue a1\nqueue green a1", "queue clear", "queue red a1"):
        club.reply("Bob", text)
    club.play()
    club.reply("Bob", f"queue {club.hint()}")
    club.reply("Ann", "rematch\npause dunes")
    club.reply("Di", "leave dunes")


def own_settings(club):
    club.reply("Ann", "set zone Europe/Berlin\nset name Anna\nset format plain\nset")
    club.reply("Ann", "set zone Atlantis\nset name Bob\nset mail never\nset name Ann")
    club.reply("Ann", "set alias none\nset format html\nset pictures off")
    club.reply("Bob", "yes", club.write("Bob", "set mail turn"))
    for text in ("vacation 90d", "vacation 5d", "vacation"):
        club.reply("Ann", text)
    club.reply("Bob", "nudge")
    club.wait("1d", step="12h")
    club.reply("Ann", "vacation off")
    club.reply("Di", "set address ann@rig.test")
    club.reply("Di", "yes", club.reply("Di", "set address di@home.test"))
    club.reply("di@home.test", "yes")


def open_games(club):
    club.pbem("invite cy@rig.test")
    club.reply("Cy", "create timbuktu trek nobody@rig.test\ncreate timbuktu trek players=9")
    club.reply("Cy", "create timbuktu trek ann@rig.test bob@rig.test deadline=2d on_timeout=wait")
    club.reply("di@home.test", "join trek\njoin dunes\njoin trke")
    club.reply("Bob", "no")
    club.reply("Ann", "yes")
    club.reply("di@home.test", "games")
    club.reply("di@home.test", "join trek")
    club.play(2, "trek")
    club.reply("Cy", "create desert players=4 modules=all")
    club.reply("Cy", "create desert whim")
    club.reply("Cy", "leave whim")


def the_gm_by_mail(club):
    for text in ("list", "status", "outbox", "hint dunes", "show dunes --all", "pause nowhere"):
        club.write("gm", text)
    club.reply("gm", "no", club.write("gm", "end dunes"))
    question = club.write("gm", "pause dunes")
    club.reply("gm", "yes", question)
    club.reply("gm", "yes", question)
    club.reply("Ann", "red a1", club.last("Ann", "dunes"))
    club.confirmed("gm", "resume dunes\nannounce dunes Sorry for the break.")
    club.confirmed("gm", "new timbuktu duel --player gm@rig.test --player bot --seed duel")
    club.confirmed("gm", "show duel --all")
    club.confirmed("gm", "end duel")


def the_gm_at_the_terminal(club):
    for line in (
        "move dunes --as Bob 'red a1'",
        "move dunes --as Nobody 'red a1'",
        f"move dunes --as {club.mover()} '{club.hint()}'",
        "hint dunes",
        "show dunes --as Ann",
        "extend dunes 1d",
        "extend dunes soon",
        "resume dunes",
        "resend dunes",
        "rewind dunes --to 99",
        "rewind dunes --to 2",
        "replace trek Di 'Eve <eve@rig.test>'",
        "list",
        "list --json",
        "outbox",
        "retry",
        "verify",
    ):
        club.pbem(line)


def a_damaged_file(club):
    club.pbem("adopt dunes")
    club.file().write_text(re.sub(r'grace: "?1d"?', 'grace: "12h"', club.file().read_text()))
    club.pbem("status")
    turn = club.hint()
    club.file().write_text(re.sub(r"revision: \d+", "revision: 1", club.file().read_text()))
    club.reply("Ann", turn, club.last("Ann", "dunes"))
    club.pbem("status")
    club.pbem("revert dunes")


def late_players(club):
    club.pbem(f"new timbuktu sprint {BOB} {CY} --seed late --deadline 1d --on-timeout auto")
    club.wait("4d", step="6h")
    club.pbem("status")
    club.pbem("end trek")
    club.wait("22d", step="1d")
    club.reply("Bob", "board", club.last("Bob", "dunes"))
    club.clock.now += 5 * 24 * 3600
    club.pbem("status")
    club.pbem("list")


def leaving(club):
    club.reply("Bob", "stop")
    club.write("Bob", "help")
    club.pbem("dismiss")
    club.reply("Bob", "start")
    club.reply("Ann", "yes", club.reply("Ann", "resign", club.last("Ann", "dunes")))
    club.reply("Ann", "rematch")
    club.reply("Bob", "yes")
    club.reply("Ann", "ratings\ngames")
    club.pbem("status")


@pytest.fixture(scope="module")
def program():
    with console() as run:
        yield run


@pytest.mark.parametrize("story", [desert, timbuktu, month])
def test_the_transcript_is_unchanged(tmp_path, program, story):
    club = Transcript(tmp_path, Clock(), program)
    path = TRANSCRIPTS / f"{story.__name__}.txt"
    try:
        story(club)
        if os.environ.get("TRANSCRIBE"):
            path.write_text(club.text, "utf-8")
    finally:  # Where a story breaks off, the first difference is the likely cause.
        compare(path, club.text)


def compare(path, text):
    stored = path.read_text("utf-8")
    if text != stored:
        diff = difflib.unified_diff(
            stored.split("\n"), text.split("\n"), path.name, "now", n=6, lineterm=""
        )
        pytest.fail("\n".join(list(diff)[:MOST_DIFF_LINES]))
