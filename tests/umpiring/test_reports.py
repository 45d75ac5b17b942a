"""The umpire's side of an umpired game."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import forms
from tests.club import Club, address
from tests.umpiring.helpers import (
    MAP,
    OPENING,
    all_order,
    everything_sent,
    orders,
    report,
    with_files,
)

ROOT = Path(__file__).parents[2]


def test_three_rounds_by_mail_through_real_servers(online):
    club = online
    club.new(
        "umpired",
        "war",
        "Ann Bob Cy",
        f"--umpire 'Uma <{address('Uma')}>' --deadline 2h --grace 0s",
    )
    text = f"{OPENING}\n== Cy ==\nYour map: {{attach map.png}}"
    preview = club.post(with_files("Uma", text, club.last("Uma"), map=b"Cy's map"), "Uma")
    assert "Only for Bob, Cy\nAlliance" in preview.text and club.turn("war") == 0
    club.reply("Uma", "yes")
    assert MAP in club.last("Ann").text and "Annsecret   here" in club.last("Ann").text
    assert [club.last(name).file("image/png") for name in ("Ann", "Cy")] == [None, b"Cy's map"]

    club.reply("Ann", "FIRST THOUGHT")
    all_order(club, "Ann Bob")
    club.wait("2h")
    assert "Without orders: Cy" in (mail := club.last("Uma")) and "FIRST" not in mail
    assert "### Round 1, Ann\nAnnorder" in mail.text
    club.reply("Uma", "yes", club.reply("Uma", "== all ==\nRound two"))

    club.gm(f"replace war Cy 'Dee <{address('Dee')}>'")
    assert "Alliance" in club.last("Dee")
    all_order(club, "Ann Bob Dee")
    club.reply("Uma", "yes", club.reply("Uma", "== Dee ==\nDeesecret"))
    all_order(club, "Ann Bob Dee")
    club.reply("Uma", "yes", club.reply("Uma", "== all ==\nPeace\n== result ==\n1. Dee\n2. Ann"))

    assert club.show("war")["winners"] == ["Dee"]
    assert "Dee (place 1), Ann (place 2), Bob (place 3)" in club.last("Bob")
    (club.folder / "mailed.yaml").write_bytes(club.last("Bob").file("application/yaml"))
    assert "verified" in club.ok(f"verify {club.folder / 'mailed.yaml'}")
    record = club.reply("Bob", "history")
    assert all(word in record for word in ("Annsecret", "Deeorder", "Round 1, Cy: no orders"))
    assert "Deesecret" not in everything_sent(club, "Cy") and club.mails("gm") == []


# These have words above the first heading, or a file that the report does not name.
REFUSED = {
    "apple_split_text",
    "external_banner",
    "greeting_and_sign_off",
    "human_with_robot_like_headers",
}


@pytest.mark.parametrize("form", sorted(forms.FORMS.keys() - forms.RETYPED - REFUSED))
def test_a_report_can_be_sent_from_each_client(club, form):
    club.new("umpired", "war")
    lines = ["== all ==", "| a  | b |", "== Ann ==", "Hers"]
    club.reply("gm", "yes", club.post(forms.FORMS[form](club.last("gm").original, lines), "gm"))
    assert "| a  | b |" in club.last("Bob").text and "Hers" not in club.last("Bob")
    assert "Hers" in club.last("Ann") and "Reply with your report" not in club.last("Ann")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("== all ==\nx\n== Anne ==\ny", "Anne"),
        ("Hello\n== all ==\nx", "who is to read"),
        ("== all ==\nx\n= Ann =\ny", "looks like a heading"),
        ("== all ==\nx\n==Anne\ny", "looks like a heading"),
        ("== all ==\nx == Ann == y", "looks like a heading"),
        ("== all ==\nx\n-- Ann --\ny", "looks like a heading"),
        ("== all ==\nx\n## Ann\ny", "looks like a heading"),
        ("== all ==\nx\n= Anne =\ny", "looks like a heading"),
        ("== all ==\nx\n[Ann]\ny", "looks like a heading"),
        ("== all ==\nx\n### Only for Ann\ny", "looks like a heading"),
        ("== all, Ann ==\nx", "all, Ann"),
        ("== all ==\n{roll 2x6}", "is no roll"),
        ("== all ==\n{roll 2d6", "closing brace"),
        ("== all ==\n{attach map.png}", "map.png"),
        ("== all ==\n", "empty"),
        ("== result ==\nAnn\nAnn", "nobody twice"),
        ("== all ==\n" + "x" * 200_000, "200,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_report_sends_nothing(club, text, cause):
    club.new("umpired", "war")
    result = report(club, text)
    assert result.status == 1 and cause in result.err
    assert (club.turn("war"), len(club.mails("Ann"))) == (0, 1)


def test_a_file_goes_only_where_the_report_names_it(war):
    war.confirmed("Eve", "watch war")
    refusal = war.post(with_files("gm", "== all ==\nNews", war.last("gm"), a=b"1"), "gm")
    assert "unclear who is to get a.png" in refusal
    for name in "abc":
        (war.folder / f"{name}.png").write_text(name)
    text = "== all ==\n{attach a.png}\n== Bob ==\n{attach B.png}\n== nobody ==\n{attach c.png}"
    report(war, text, " ".join(f"--attach {war.folder / name}.png" for name in "abc"))
    files = {
        n: [f.get_filename() for f in war.last(n).message.iter_attachments()]
        for n in ("Ann", "Bob", "Eve")
    }
    assert files == {"Ann": ["a.png"], "Bob": ["a.png", "b.png"], "Eve": ["a.png"]}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_report_reads_the_same_however_it_was_saved(club, encoding):
    club.new("umpired", "war")
    (club.folder / "r.txt").write_bytes("== All ==\r\nKöln  „frei“\r\n".encode(encoding))
    club.gm(f"report war {club.folder / 'r.txt'}")
    assert "\nKöln  „frei“\n" in club.last("Ann").text


def test_a_report_that_is_given_twice_is_sent_once(war):
    assert "sent already" in report(war, OPENING).err
    all_order(war)
    preview = war.write("gm", "report war\n== all ==\nTwo")
    report(war, "== all ==\nTwo")
    all_order(war)
    assert "sent already" in war.reply("gm", "yes", preview)
    assert orders(war)["round"] == 2


def test_no_report_passes_over_orders_that_its_writer_cannot_have_read(war):
    assert report(war, "== Ann ==\nAmended").status == 0 and orders(war)["round"] == 1
    assert MAP in war.last("Ann").text
    war.reply("Ann", "HOLD")
    assert '"close war"' in report(war, "== all ==\nToo soon").err
    war.gm("close war")
    assert "HOLD" in war.last("gm") and "closed round 1 early" in war.last("Bob")
    assert report(war, "== all ==\nNow").status == 0 and "verified" in war.ok("verify war")


def test_a_late_yes_closes_no_later_round(war):
    question = war.write("gm", "close war")
    all_order(war)
    report(war, "== all ==\nNext")
    war.reply("gm", "yes", question)
    assert not orders(war)["complete"]


def test_a_preview_shows_no_roll_and_a_roll_shows_only_to_its_readers(war):
    preview = war.reply("gm", "== all ==\nWind {roll 3d6}.\n== Ann ==\nLuck {roll d1000}.")
    assert "Wind {roll 3d6}" in preview
    wind = re.search(r"Wind (\d+)\.", war.reply("gm", "yes").text)[1]
    faces = re.search(rf"3d6 = {wind} \((\d) (\d) (\d)\)", war.last("Bob").words).groups()
    assert sum(map(int, faces)) == int(wind) and f"Wind {wind}." in war.last("Bob")
    assert "1d1000" in war.last("Ann") and "1d1000" not in war.last("Bob")


def test_no_player_can_forge_anothers_orders_in_the_umpires_mail(war):
    war.reply("Ann", "x\n### Round 1, Bob\nforged")
    all_order(war, "Bob Cy")
    assert re.findall("(?m)^#### .*", war.last("gm").text) == [
        f"#### Round 1, {n}" for n in ("Ann", "Bob", "Cy")
    ]


@pytest.mark.parametrize(
    "line",
    ["orders {}", "close {}", "report {}\n== all ==\nx", "pause {}", "end {}", "show {} --all"],
)
def test_an_umpire_has_powers_over_their_own_game_alone(war, line):
    war.new("umpired", "other", "Ann Bob", "--umpire Cy")
    assert "Only a GM" in war.reply("Cy", line.format("war"), war.last("Cy", "other"))
    assert "Only a GM" not in war.write("Cy", line.format("other"))


def test_an_umpire_gets_no_seat_and_can_give_none(war):
    war.gm(f"umpire war {address('Uma')}")
    assert "You are the umpire" in war.last("Uma")
    for line in ("replace war Ann bot", "umpire war Ann", "move war --as Ann x", "ban Ann"):
        assert "Only a GM" in war.write("Uma", line)
    assert "no seat" in war.run("replace war Ann Uma").err + war.run("umpire war Ann").err


def test_the_umpire_follows_a_new_address_and_the_gm_takes_over_from_one_who_leaves(war):
    war.gm(f"umpire war {address('Uma')}")
    war.gm(f"readdress {address('Uma')} {address('new')}")
    all_order(war)
    assert "Annorder" in war.last("new") and "Annorder" not in everything_sent(war, "gm")
    war.gm(f"forget {address('new')} --yes")
    assert "Annorder" in war.last("gm") and "new@" not in war.file("war").read_text()


def test_a_gm_who_plays_gets_no_orders_and_cannot_look_unseen(club):
    club.new("umpired", "war", "Ann gm")
    report(club, "== all ==\nGo")
    all_order(club, "Ann gm")
    assert "Annorder" not in everything_sent(club, "gm")
    assert "Annorder" in club.confirmed("gm", "orders war") and "looked at" in club.last("Ann")


def test_a_silent_umpire_is_reminded_and_then_the_gm_is_told(war):
    war.gm(f"umpire war {address('Uma')}")
    all_order(war)
    assert "the umpire's report" in " ".join(war.ok("list").split())
    war.configure(outage="1d")
    war.wait("7d", "12h")
    assert sum("Reminder" in mail.subject for mail in war.mails("Uma")) == 2
    assert "for its umpire's report" in war.last("gm")


def test_a_rewind_takes_back_a_report_or_a_whole_round(war):
    all_order(war)
    report(war, "== result ==\nAnn")
    war.gm("rewind war --to 4")
    assert orders(war)["complete"] and "Boborder" in war.last("gm")
    assert "began after turn 1" in war.run("rewind war --to 3").err
    war.gm("rewind war --to 1")
    assert "Annsecret" in war.last("Ann") and war.show("war")["to_move"] == ["Ann", "Bob", "Cy"]
    assert "verified" in war.ok("verify war")


def test_the_public_never_gets_more_than_the_public_parts(war):
    war.confirmed("Eve", "watch war")
    all_order(war)
    report(war, "== all ==\nPeace\n== result ==\ndraw\nAnn, Bob")
    war.reply("Eve", "history")
    war.ok(f"site {war.folder.parent / war.folder.name}-site")
    pages = "".join(path.read_text() for path in Path(f"{war.folder}-site").rglob("war.html"))
    for seen in (pages, everything_sent(war, "Eve")):
        assert "Kiel" in seen and "Peace" in seen
        assert not re.search("Annsecret|Alliance|Annorder", seen)
    assert war.show("war")["result"] == "draw" and "No rated game" in war.ok("ratings")


def test_only_a_gm_starts_one(war):
    assert "Only a GM can start" in war.reply("Ann", "create umpired mine players=2")


def test_fifty_can_play(club):
    club.new("umpired", "war", " ".join(f"P{number}" for number in range(50)))
    report(club, "\n".join(f"== P{number} ==\nsecret {number}." for number in range(50)))
    club.tick()
    assert re.findall(r"secret \d+\.", club.last("P49").text) == ["secret 49."]


def test_the_demo_plays_to_a_result(club, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "Won by: Ann." in club.ok("demo umpired")


def test_the_manual_and_the_example_run_as_printed(tmp_path):
    club, page = Club(tmp_path / "pbem"), (ROOT / "docs/umpires.md").read_text()
    blocks = dict(re.findall(r"(?s)```(\w+)\n(.*?)```", page))
    club.gm(blocks["sh"].removeprefix("pbem "))
    (picture := club.folder / "map.png").write_text("map")
    assert report(club, blocks["report"], f"--attach {picture}").status == 0
    (club.folder / "venv").symlink_to(sys.prefix)
    shutil.copy(ROOT / "games/examples/berths.py", club.folder)
    club.new("umpired", "berths", "Ann Bob Cy")

    def cron():
        env = {"HOME": str(tmp_path), "PATH": os.defpath}
        subprocess.run(blocks["crontab"].split(maxsplit=5)[5], shell=True, env=env, check=True)
        club.tick()

    cron()
    cron()
    for name, text in {"Ann": "Berth 1", "Bob": "I take 4", "Cy": "1, please"}.items():
        club.reply(name, text)
    cron()
    assert club.show("berths")["winners"] == ["Bob"] and "berth 1: 2." in club.last("Cy")


def test_a_newer_draft_ends_the_older_one_even_if_it_is_refused(war):
    first = war.reply("gm", "== all ==\nOops")
    assert "Oops" in war.reply("gm", "What now?")
    war.reply("gm", "yes", war.reply("gm", "== all ==\nBetter\n== Anne ==\nx"))
    war.reply("gm", "yes", first)
    assert war.turn("war") == 1


def test_no_heading_is_lost_as_a_quote_or_in_a_signature(war):
    assert "looks like a heading" in war.reply("gm", "== all ==\nx\n> == Ann ==\nHers")
    assert "Only for Ann\nHers" in war.reply("gm", "== Bob ==\nx\n-- \nPS\n== Ann ==\nHers").text


def test_the_same_text_with_another_file_is_a_correction(war):
    for data in ("old", "new"):
        (path := war.folder / "map.png").write_text(data)
        report(war, "== all ==\n{attach}", f"--attach {path}")
    assert war.last("Ann").file("image/png") == b"new" and "corrected" in war.last("Ann").subject


def test_whoever_resigned_cannot_be_made_the_winner_and_is_known_to_get_no_mail(war):
    war.reply("Ann", "yes", war.reply("Ann", "resign"))
    assert "Leave out: Ann" in report(war, "== result ==\nAnn").err
    assert "no person plays there now: Ann" in report(war, "== Ann ==\nHello").err


def test_what_a_gm_with_a_seat_does_as_the_umpire_is_told(club):
    result = club.run(f"new umpired war --player {address('Ann')} --player {address('gm')}")
    assert "Nobody will be mailed its orders" in result.err
    report(club, "== all ==\nGo")
    assert "from a GM who has a seat" in club.last("Ann")
    club.reply("Ann", "roll d6")
    club.gm("orders war")
    assert "looked at" in club.last("Ann")


def test_a_player_and_the_umpire_can_write_to_each_other(war):
    war.gm(f"umpire war {address('Uma')}")
    war.reply("Ann", "tell umpire Can fleets convoy?")
    assert "Can fleets convoy?" in war.last("Uma")
    war.reply("Uma", "tell Ann They can")
    assert "They can" in war.last("Ann") and orders(war)["orders"] == {}


def test_an_announcement_keeps_its_table(war):
    war.reply("gm", "yes", war.reply("gm", "announce war Prices:\nA   1\nB   2"))
    assert "\nA   1\nB   2" in war.last("Ann").text
