"""Game files that are changed from outside, and backups."""

import re
import shutil
import sqlite3
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.errors import Refusal
from pbem.match import file, view
from pbem.text.yaml_nodes import parse
from pbem.text.yaml_read import convert
from pbem.text.yaml_write import flow
from tests.club import Club, typed_mail

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format-1"
QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def edit(club, old, new):
    text = club.file().read_text()
    assert old in text
    club.file().write_text(text.replace(old, new, 1))


def kept(club):
    return [path.read_text() for path in (club.folder / "data" / "kept").glob("*.yaml")]


def test_the_file_is_private_plain_yaml_with_a_line_for_each_turn(dunes):
    dunes.play(3)
    assert dunes.file().stat().st_mode & 0o777 == 0o600
    game = yaml.safe_load(dunes.file().read_text())
    assert [entry["orders"] for entry in game["log"]] == [e["orders"] for e in dunes.show()["log"]]
    assert len(re.findall(r"(?m)^  - \{turn: \d+, seat", dunes.file().read_text())) == 3


def test_a_valid_edit_is_adopted_logged_announced_and_kept(dunes):
    dunes.play(2)
    edit(dunes, "red: 22", "red: 9")
    dunes.reply("Ann", "board")
    assert "The GM edited the game file" in dunes.last("Bob") and "Supply: red 9" in dunes.last(
        "Bob"
    )
    assert len(kept(dunes)) == 1
    dunes.play(2)
    assert "edited the position after turn 2" in dunes.ok("verify dunes")
    dunes.gm("rewind dunes --to 3")
    assert "Supply: red 9" in dunes.last("Bob")
    dunes.gm("rewind dunes --to 1")
    assert "Supply: red 22" in dunes.last("Bob")


def test_an_edit_that_leaves_the_position_alone_does_not_stop_a_turn(dunes):
    turn = dunes.hint()
    edit(dunes, "name: Bob", "name: Robert")
    dunes.reply("Ann", turn)
    assert dunes.mover() == "Robert"


def test_a_comment_is_kept_in_a_copy_and_not_announced(dunes):
    edit(dunes, "seats:", "# mine\nseats:")
    dunes.gm("show dunes")
    assert len(dunes.mails("Bob")) == 1 and "# mine" in kept(dunes)[0]


DAMAGE = {
    "cut short": lambda path, old: path.write_text(path.read_text().rpartition("  - {turn")[0]),
    "revision 1, but": lambda path, old: path.write_bytes(old),
    "cannot be read": lambda path, old: path.unlink(),
    "the file is empty": lambda path, old: path.write_text(""),
    "given twice": lambda path, old: path.write_text("name: x\n" + path.read_text()),
    'cannot have "zz"': lambda path, old: path.write_text(
        path.read_text().replace(".. ", "zz ", 1)
    ),
    "upgrade pbem": lambda path, old: path.write_text(
        path.read_text().replace("format: 3", "format: 4")
    ),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_holds_that_game_alone_until_it_is_reverted(club, cause):
    club.new(more="--deadline 2h --grace 0")
    old = club.file().read_bytes()
    club.new(name="other", players="Cy Dee", more="--deadline none")
    club.play(2)
    turn = club.hint()
    DAMAGE[cause](club.file(), old)
    assert "Your mail is kept" in club.reply("Ann", turn)
    club.play(1, "other")
    club.wait("5h")
    (alert,) = club.mails("gm")
    assert cause in alert and club.run("status").status == 1 and club.run("show dunes").status == 1
    club.gm("revert dunes")
    assert [entry["orders"] for entry in club.show()["log"][2:]] == [turn]
    assert len(kept(club)) == (cause != "cannot be read") and club.run("status").status == 0


def test_a_hold_stops_the_clock_and_ends_when_the_file_is_mended(club):
    club.new(more="--deadline 3h --grace 0")
    good = club.file().read_bytes()
    club.file().write_text("oops")
    assert club.run("status").status == 1
    club.wait("5h")
    club.file().write_bytes(good)
    club.tick()
    assert "Deadline: Tue 10 Mar 2026 20:00" in club.reply("Ann", "board")


def test_an_older_file_can_be_adopted_by_mail(dunes):
    old = dunes.file().read_bytes()
    dunes.play(2)
    dunes.file().write_bytes(old)
    dunes.confirmed("gm", "adopt dunes")
    assert dunes.turn() == 0
    dunes.play(1)


def test_an_invalid_file_cannot_be_adopted(dunes):
    edit(dunes, "to_move: 1", "to_move: 7")
    result = dunes.run("adopt dunes")
    assert result.status == 1 and re.search(r"dunes.yaml, line \d+: state: to_move", result.err)


def test_a_file_alone_carries_a_game_to_another_server(dunes, tmp_path):
    dunes.play(3)
    other = Club(tmp_path / "other", dunes.clock)
    other.tick()
    shutil.copy(dunes.file(), other.file())
    other.gm("adopt dunes")
    other.play(1)
    assert other.show()["log"][:3] == dunes.show()["log"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("seed: test", "seed: best", "published hash"),
        (r"camels: (\d+)", "camels: 99", "stored state"),
        (r"dice: \[\d, \d\]", "dice: [7, 7]", "not those that the seed gives"),
        ("orders: roll stay", "orders: back 1", "Turn 1"),
    ],
)
def test_verify_finds_tampering(club, old, new, cause):
    club.new("timbuktu")
    club.reply(club.mover(), "roll stay")
    club.file().write_text(re.sub(old, new, club.file().read_text(), count=1))
    result = club.run("verify dunes")
    assert result.status == 1 and cause in result.err and club.run("verify").status == 1


def test_verify_on_every_core_reports_the_same(club, monkeypatch):
    for name in ("a", "b", "c"):
        club.new(name=name)
    club.file("b").write_text("format: [")
    alone = club.run("verify")
    monkeypatch.setattr("pbem.cli.verify.WORTH_SHARING", 2)
    assert club.run("verify") == alone
    assert alone.status == 1 and "2 of 3" in alone.out and alone.err.startswith("b FAILED")


def test_a_backup_restores_into_a_fresh_folder_where_old_mails_still_work(dunes, tmp_path):
    dunes.play(2)
    dunes.ok(f"backup {tmp_path}/all.tar.gz")
    assert (tmp_path / "all.tar.gz").stat().st_mode & 0o777 == 0o600
    other = Club(tmp_path / "other", dunes.clock)
    other.gm(f"restore {tmp_path}/all.tar.gz")
    assert "restored the game from a backup, at turn 2" in other.last("Bob")
    assert other.show()["log"] == dunes.show()["log"]
    other.reply("Ann", other.hint(), dunes.last("Ann"))
    assert other.turn() == 3


def test_restoring_over_later_play_keeps_a_copy_and_tells_the_players(dunes, tmp_path):
    dunes.ok(f"backup {tmp_path}/all.tar.gz")
    raw = typed_mail("Ann", dunes.hint(), dunes.last("Ann"))
    dunes.post(raw, "Ann")
    dunes.new(name="later", players="Cy bot")
    result = dunes.run(f"restore {tmp_path}/all.tar.gz --discard-newer")
    dunes.tick()
    assert (
        "restored the game from a backup" in dunes.last("Bob") and not dunes.file("later").exists()
    )
    assert dunes.post(raw, "Ann") is None and dunes.turn() == 0
    dunes.ok("restore " + result.err.split("kept in ")[1].strip().rstrip("."))
    assert dunes.turn() == 1 and dunes.turn("later") == 0


@pytest.mark.parametrize("size", [0, 20, 1500])
def test_a_damaged_backup_changes_nothing(dunes, tmp_path, size):
    dunes.ok(f"backup {tmp_path}/all.tar.gz")
    (tmp_path / "cut").write_bytes((tmp_path / "all.tar.gz").read_bytes()[:size])
    dunes.play(1)
    result = dunes.run(f"restore {tmp_path}/cut")
    assert result.status == 1 and "Nothing changed" in result.err and dunes.turn() == 1


def test_a_newer_database_is_refused(dunes):
    db = sqlite3.connect(dunes.folder / "data" / "pbem.sqlite")
    db.execute("PRAGMA user_version = 99")
    db.close()
    assert "upgrade pbem" in dunes.run("tick").err


def test_old_mail_is_pruned_but_its_keys_and_live_tokens_are_kept(club):
    club.new(more="--deadline none")
    raw, oldest = typed_mail("Ann", "board", club.last("Ann")), club.last("Ann")
    club.post(raw, "Ann")
    club.wait("15d", step="15d")
    assert "No mail from or to" in club.ok("trace ann@rig.test")
    assert club.post(raw, "Ann") is None
    club.reply("Ann", club.hint(), oldest)
    assert club.turn() == 1


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: data.replace(b": true", b": True"),
        lambda data: re.sub(rb"(?m)^(  )+", lambda m: b"\t" * (len(m[0]) // 2), data),
        lambda data: data.replace(b"seats:", b"Seats:").replace(
            b"ruleset: desert", b"ruleset: Desert"
        ),
        lambda data: yaml.safe_dump(yaml.safe_load(data)).encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_game(resave):
    data = (FIXTURES / "desert.yaml").read_bytes()
    assert file.load(resave(data), "saved").game == file.load(data, "original").game


@QUICK
@given(st.text())
def test_any_text_survives_our_yaml_and_other_parsers(text):
    written = f"- {flow(text)}\n"
    assert convert(parse(written.encode()), list[str]) == yaml.safe_load(written) == [text]


@QUICK
@given(st.sampled_from(["desert", "timbuktu"]), st.data())
def test_a_mangled_file_loads_or_is_refused_with_its_line(name, data):
    lines = (FIXTURES / f"{name}.yaml").read_text().splitlines()
    head = lines[: lines.index("log:") + 3]
    junk = st.sampled_from(
        ["", "-1", "99", "[]", "{}", "null", "no", "[[", "*a", "\0", "x: y", "é"]
    )
    index = data.draw(st.integers(0, len(head) - 1))
    words = re.split(r"(\w+)", head[index])
    words[data.draw(st.integers(0, len(words) - 1))] = data.draw(junk)
    head[index] = "".join(words)
    try:
        match = file.load("\n".join([*head, lines[-1]]).encode(), "mangled")
    except Refusal as error:
        assert re.match(r"mangled, line \d+: |There is no ruleset", str(error))
    else:
        assert view.view_of(match, 1).table.lines


def test_deep_nesting_and_alias_bombs_are_refused():
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    for text, cause in (("[" * 100_000, "nest"), (bomb, "more than")):
        with pytest.raises(Refusal, match=cause):
            file.load(text.encode(), "bad")
