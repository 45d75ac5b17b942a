"""The roster, names in place of addresses, invitations, moves, bans and broadcasts."""

import csv
import io
import json
import re

import pytest

from pbem.members.spreadsheet import read_people
from tests.club import typed_mail


def roster(club):
    return [(each["name"], each["address"]) for each in json.loads(club.ok("members --json"))]


def refused(club, line):
    result = club.run(line)
    assert result.status in (1, 2), result
    return " ".join(result.err.split())


def won_by(club, name, winner, loser):
    club.new("timbuktu", name, f"{winner} {loser}")
    club.skip(6, name)
    club.reply(loser, "resign", club.last(loser, name))
    club.reply(loser, "yes")


@pytest.fixture
def kims(club):
    club.gm("invite 'Kim Lee <lee@rig.test>' 'Kim Öz <oz@rig.test>' 'Ann <ann@rig.test>'")
    return club


def test_members_get_names_and_only_the_gm_gets_addresses(kims):
    mail = kims.reply("Ann", "members")
    assert "The club has 3 members: Ann, Kim Lee, Kim Öz." in mail
    assert b"lee@" not in mail.raw and b"oz@" not in mail.raw
    assert "Member: Kim Lee address: lee@rig.test" in kims.write("gm", "members")


def test_asking_to_watch_does_not_open_the_roster(dunes):
    dunes.confirmed("Eve", "watch dunes")
    mail = dunes.reply("Eve", "members")
    assert "not a player here" in mail and "The club has" not in mail


def people_in(sheet):
    people, faults = read_people(sheet)
    assert faults == []
    return [(each.name, each.address) for each in people]


def test_a_name_stays_text_in_csv_and_reads_back(club):
    club.ok("""invite '=1+1 <a@rig.test>' '"Öz, Kim" <oz@rig.test>'""")
    out = club.ok("members --csv")
    assert list(csv.reader(io.StringIO(out.removeprefix("\ufeff")))) == [
        ["name", "address", "state"],
        ["'=1+1", "a@rig.test", "member"],
        ["Öz, Kim", "oz@rig.test", "member"],
    ]
    (sheet := club.folder / "club.csv").write_text(out)
    assert people_in(sheet) == [("=1+1", "a@rig.test"), ("Kim Öz", "oz@rig.test")]


def test_a_name_works_wherever_an_address_does(kims):
    kims.confirmed("gm", "new timbuktu race --player kim oz --player Ann --player bot")
    assert kims.show("race")["players"] == ["Kim Öz", "Ann", "Bot"]
    kims.gm("replace race Kim Öz Kim Lee")
    assert kims.show("race")["players"] == ["Kim Lee", "Ann", "Bot"]
    kims.gm("answer Kim Lee See you")
    assert '"See you"' in kims.last("lee")
    assert "From the GM" in kims.ok("trace Kim Lee")


def test_an_unknown_or_ambiguous_name_is_refused_with_the_choices(kims):
    new = "new timbuktu race --player bot --player"
    assert "Kim Lee <lee@rig.test>, Kim Öz <oz@rig.test>" in refused(kims, f"{new} Kim")
    assert 'Did you mean "Ann"? Choose from: Ann, Kim Lee' in refused(kims, f"{new} Anne")
    assert "Several members are called: Ann" in kims.run("invite 'Ann <ann2@rig.test>'").err
    assert "Ann <ann2@rig.test>, Ann <ann@rig.test>" in refused(kims, f"{new} Ann")
    assert kims.ok("list --json").strip() == "[]"


def test_nobody_can_take_a_name_that_means_someone_else(kims):
    names = ["kim lee", "Kim", "Kim Oz", "BOT", "bot:hard", "Former member", "lee@rig.test"]
    mail = kims.reply("Ann", "\n".join(f"set name {name}" for name in names))
    assert mail.words.count("Not done") == len(names)
    assert ("Ann", "ann@rig.test") in roster(kims)


def test_a_new_name_is_one_mail_however_many_games(club):
    for number in range(50):
        club.ok(f"new timbuktu g{number} --player ann@rig.test --player bob@rig.test")
    club.tick()
    before = len(club.mails("Bob"))
    assert "Your name is now Anna" in club.reply("Ann", "set name Anna")  # It allows one answer.
    assert ["is now called Anna" in mail for mail in club.mails("Bob")[before:]] == [True]
    assert {game["players"][0] for game in json.loads(club.ok("list --json"))} == {"Anna"}


@pytest.mark.parametrize(
    "line",
    [
        "invite Cy Young <cy@rig.test>, di@rig.test",
        'invite "Cy Young" <cy@rig.test>; <di@rig.test>',
        "invite 'Cy Young <cy@rig.test>' 'di@rig.test'",
        'invite "di@rig.test" <di@rig.test>, Cy Young <cy@rig.test>',
        "invite di@rig.test Cy Young <cy@rig.test>",
    ],
)
def test_several_are_invited_by_mail(club, line):
    assert "Invited 2 people" in club.confirmed("gm", line)
    assert roster(club) == [("Cy Young", "cy@rig.test"), ("Di", "di@rig.test")]


def test_one_wrong_person_invites_nobody(club):
    assert '"Di" is not an address' in refused(club, "invite cy@rig.test, Di")
    assert "own mailbox" in refused(club, "invite cy@rig.test judge@rig.test")
    assert "only at the terminal" in club.write("gm", "invite club.csv")
    assert roster(club) == []


SHEETS = [
    ("Jörg Öz,jo@x.test\nAnn,ann@x.test", "utf-8"),
    ("Email list\r\n\r\nName;E-Mail\r\nJörg Öz;jo@x.test\r\n;\r\nAnn;ANN@x.test\r\n", "cp1252"),
    ("Email\tName\njo@x.test\tJörg Öz\nann@x.test\tAnn\n", "utf-16"),
    ("jo@x.test\tJörg Öz\rann@x.test\tAnn\r", "utf-16-le"),
    ('sep=;\nNr;Name;Vorname;Adresse;E-Mail\n1;Öz;Jörg;"a;\nb";jo@x.test\n2;;Ann;;ann@x.test',
     "utf-8-sig"),
    ('"First Name", "Last Name", "E-mail Address"\nJörg, Öz, jo@x.test\nAnn,, ann@x.test', "utf-8"),
    ("Jörg Öz <jo@x.test>\nAnn <ann@x.test>\nann@x.test\n", "utf-8"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "encoding"), SHEETS)
def test_a_sheet_is_read_as_spreadsheets_save_it(tmp_path, text, encoding):
    (sheet := tmp_path / "club.csv").write_bytes(text.encode(encoding))
    assert people_in(sheet) == [("Jörg Öz", "jo@x.test"), ("Ann", "ann@x.test")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Name,Email\nИван,p0@club.example\n", "Иван"),
        ("p0@club.example;Lee, Kim\n", "Kim Lee"),
        ("Name,Email,Notes; misc\nKim,p0@club.example,x\n", "Kim"),
        ('Name;Email;"Paid\n2026"\nKim;p0@club.example;x\n', "Kim"),
        ("Members, 2026\nName\tEmail\tNote\nLee, Kim\tp0@club.example\n", "Kim Lee"),
    ],
)
def test_a_short_sheet_is_not_misread(tmp_path, text, name):
    (sheet := tmp_path / "club.csv").write_bytes(text.encode())
    assert people_in(sheet) == [(name, "p0@club.example")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"name,email\nAnn,ann@x.test\n\nBob,\n", "row 4 .*: it has no address"),
        (b"Ann,ann at gmail.test\nBob,bob@x.test", "row 1 .*: it has no address"),
        (b"Ann,ann@x..test", 'row 1 .*: "ann@x..test" is not an address'),
        (b'Ann,ann@x.test\n"Bob,bob@x.test\n', "row 2: its quotes"),
        (b"Ann,ann@x.test\nBob,ann@x.test", r"row 2 .*: Ann has this address.* ann\+bob@x.test"),
        (b"Ann,ann@x.test,bob@x.test", "row 1 .*: it has several addresses"),
        (b"name,email\nLee,Kim,kim@x.test", "row 2 .*: it has more cells"),
        (b"bot,bot@x.test", 'row 1 .*: A member cannot be called "bot"'),
        (b"name,email,language\nAnn,ann@x.test,Elvish", "row 2 .*Elvish"),
        (b"name,email\n", "lists nobody"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_a_row_that_cannot_be_read_is_named(club, data, cause):
    (sheet := club.folder / "club.csv").write_bytes(data)
    assert re.search(cause, club.run(f"invite {sheet}").err)


def test_replacing_a_dead_address_gives_one_kim(club):
    won_by(club, "old", "Kim", "Bob")
    club.new("timbuktu", "j1", "Kim Bob")
    club.new("timbuktu", "j2", "Kim Bob")
    club.gm("replace j1 Kim 'Kim <kim@work.test>'")
    assert roster(club) == [("Bob", "bob@rig.test"), ("Kim", "kim@work.test")]
    assert not any("kim@rig.test" in club.file(name).read_text() for name in ("old", "j1", "j2"))
    assert club.write("Bob", "ratings timbuktu").words.count("Kim") == 1


def test_a_namesake_who_plays_here_is_only_a_substitute(club):
    club.new("timbuktu", "j1", "Kim Bob")
    club.gm("new timbuktu j2 --player 'Kim <kim@work.test>' --player bot")
    club.gm("replace j1 Kim 'Kim <kim@work.test>'")
    assert [address for name, address in roster(club) if name == "Kim"] == [
        "kim@rig.test",
        "kim@work.test",
    ]


def test_readdress_moves_waiting_mail_tokens_and_open_games(dunes):
    old_mail = dunes.last("Ann")
    dunes.reply("Ann", "create timbuktu later players=2")
    dunes.ok("answer Ann Are you there?")
    before = len(dunes.mails("Ann"))
    dunes.gm("readdress Ann ann@work.test")
    assert len(dunes.mails("Ann")) == before
    [waited] = [mail for mail in dunes.mails("ann@work.test") if "Are you there?" in mail]
    assert waited.to == "ann@work.test"
    dunes.reply("ann@work.test", dunes.hint(), old_mail)
    assert dunes.turn() == 1
    dunes.deliver(typed_mail("Bob", "join later", dunes.last("Bob")))
    dunes.tick()
    assert "ann@work.test" in dunes.file("later").read_text()


def test_readdress_gives_the_turn_its_time_afresh(dunes):
    dunes.wait("2d", "1h")
    dunes.gm("readdress Ann ann@work.test")
    assert "Deadline: Sun 15 Mar 2026 12:00" in dunes.last("ann@work.test", "dunes")


def test_readdress_merges_results_but_not_two_seats_of_a_running_game(club):
    won_by(club, "one", "Kim", "Bob")
    won_by(club, "two", "Kimmy", "Bob")
    club.new("timbuktu", "both", "Kim Kimmy")
    assert "Both addresses have a seat in: both" in refused(club, "readdress Kim Kimmy")
    club.ok("end both")
    club.gm("readdress Kim Kimmy")
    assert roster(club) == [("Bob", "bob@rig.test"), ("Kim", "kimmy@rig.test")]
    assert "2 wins in 2 games" in club.write("Bob", "ratings timbuktu")
    for name in ("one", "two", "both"):
        club.ok(f"verify {name}")
    assert "Nobody here" in refused(club, "readdress zed@rig.test zed@work.test")


def test_a_mail_to_the_old_address_never_speaks_for_a_gm(dunes):
    old_mail = dunes.last("Ann")
    dunes.gm("readdress Ann gm@rig.test")
    before = len(dunes.mails("gm"))
    dunes.reply("Ann", "show dunes --all", old_mail)
    assert not any("Please confirm" in m or "HAND: Bob" in m for m in dunes.mails("gm")[before:])


def test_a_ban_leaves_nothing_waiting_and_reads_no_mail(dunes):
    dunes.reply("Ann", "set alias ann@work.test\nset format plain")
    dunes.reply("Ann", "create timbuktu later players=3 bob@rig.test")
    dunes.reply("Bob", "yes")
    turn_mail = dunes.last("Ann", "dunes")
    dunes.gm("ban Ann")
    assert "has banned you" in dunes.last("Ann")
    assert (dunes.show()["players"], dunes.mover()) == (["Bot", "Bob"], "Bob")
    assert "will not start" in dunes.last("Bob", "later")
    assert dunes.reply("Ann", "board", turn_mail) is None
    for sender in ("Ann", "ann@work.test", "ann+new@rig.test"):
        assert dunes.write(sender, "help") is None
    assert "check: shut-out" in dunes.ok("trace Ann")
    assert "is banned" in refused(dunes, "invite ann@rig.test")
    assert "is banned" in refused(dunes, "replace dunes Bot Ann")
    assert "The club has 1 member: Bob." in dunes.reply("Bob", "members")
    assert "is a GM" in refused(dunes, "ban gm@rig.test")
    dunes.ok("status")

    dunes.gm("unban Ann")
    assert "OPEN GAMES" in dunes.reply("Ann", "games")
    dunes.gm("replace dunes Bot Ann")
    assert dunes.show()["players"] == ["Ann", "Bob"]


def test_a_rewind_does_not_seat_the_banned_again(dunes):
    dunes.ok("end dunes")
    dunes.ok("ban Ann")
    dunes.gm("rewind dunes --to 0")
    assert (dunes.show()["players"], dunes.mover()) == (["Bot", "Bob"], "Bob")


def test_a_broadcast_reaches_everyone_once_within_the_quota(club):
    club.new("timbuktu", "one", "Ann Bob")
    club.new("timbuktu", "two", "Ann Cy Di")
    club.gm("invite e@rig.test f@rig.test")
    club.confirmed("e", "stop")
    club.wait("2d", "1d")
    club.configure(limits={"per_day": 5})
    said = club.run("broadcast We meet on Friday").err
    assert "goes to 5 members" in said and "bounces: E." in said and "quota" in said

    def counts():
        people = ("Ann", "Bob", "Cy", "Di", "e", "f")
        return [sum("on Friday" in mail for mail in club.mails(name)) for name in people]

    club.tick()
    assert sum(counts()) == 4
    club.wait("3d", "25h")
    assert counts() == [1, 1, 1, 1, 0, 1]


@pytest.mark.parametrize(
    "opening",
    ["broadcast ", "broadcast\n", "answer Ann ", "answer Ann\n", "answer Ann <ann@rig.test> "],
)
def test_a_gms_message_by_mail_runs_on_to_the_signature(dunes, opening):
    dunes.confirmed(
        "gm", f"{opening}We meet -- on Friday.\nBring snacks.\n\nIt’s at six.\n\nBest,\nJo"
    )
    said = '"We meet -- on Friday." "Bring snacks." "It’s at six." Whatever you type'
    assert said in dunes.last("Ann")


def test_an_announcement_by_mail_runs_on_to_the_next_command(dunes):
    dunes.deliver(typed_mail("gm", "announce dunes We stop here.\nBack on Monday.\npause dunes"))
    dunes.tick()
    dunes.deliver(typed_mail("gm", "yes", dunes.last("gm")))
    dunes.tick()
    assert 'announces: "We stop here. Back on Monday."' in dunes.ok("show dunes")
    assert dunes.show()["paused"]


def test_a_first_name_means_a_player_at_a_table_too(kims):
    kims.ok("invite 'Émile Roux <roux@rig.test>'")
    kims.ok("new timbuktu race --player emile --player 'Kim Lee' --player 'Kim Öz'")
    assert kims.ok("show race --as emile") == kims.ok("show race --as roux@rig.test")
    assert "Choose from: Émile Roux, Kim Lee, Kim Öz" in refused(kims, "show race --as Kim")
    kims.ok("tournament timbuktu cup --format league --open --player Emile")
    assert "Withdrew Émile Roux" in kims.run("withdraw cup Emile").err
    kims.ok("open timbuktu table --seats 3 --player 'Kim Lee'")
    kims.ok("add Emile to table")
    assert "Kim Lee has taken their seat" in refused(kims, "uninvite Kim from table")
    kims.ok("uninvite Emile from table")
    assert kims.show("table")["invited"] == []


def test_a_sheet_invites_its_good_rows_and_a_corrected_one_renames(club):
    club.configure(name="Oasis Club")
    (sheet := club.folder / "club.csv").write_text(
        "Name;Email;Sprache\nMüler, Jürgen;jm@rig.test;Deutsch\n"
        "Bob;;\nAnn;ann@rig.test;\n3 members;;"
    )
    told = club.run(f"invite {sheet}").err
    assert all(part in told for part in ("Invited 2 people", '3 ("Bob")', '5 ("3 members")'))
    sheet.write_text("Müller, Jürgen;jm@rig.test\nBob;bob@rig.test\nAnn;ann@rig.test")
    assert "Jürgen Müler is now called Jürgen Müller" in club.run(f"invite --csv {sheet}").err
    club.gm("as Jürgen vacation")
    assert [name for name, _ in roster(club)] == ["Ann", "Bob", "Jürgen Müller"]
    assert [len(club.mails(name)) for name in ("jm", "Ann", "Bob")] == [1, 1, 1]
    assert "Gm, die Spielleitung, lädt dich ein, im Club Oasis Club" in club.last("jm")


def test_inviting_a_member_under_a_new_name_renames_them_in_their_games(dunes):
    assert "Bob is now called Robert." in dunes.run("invite 'Robert <bob@rig.test>'").err
    assert dunes.show()["players"][:2] == ["Ann", "Robert"]
