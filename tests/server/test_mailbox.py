"""pbem destroys only what it made, and leaves old mail alone: alike on IMAP and on a Maildir."""

import imaplib
import os
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from pbem.mail.transport import imap_session, maildir
from pbem.server import fetch
from pbem.server.server import Server
from pbem.server.tick import tick
from pbem.text.times import DAY, HOUR
from tests.club import Club, typed_mail
from tests.mail.servers import Account
from tests.mailrig import mail_rig


class Local:
    """The server's mailbox, as a person with a mail program sees it."""

    def __init__(self, club, root):
        self.club, self.root = club, root

    def ago(self, days):
        """A time that is at least this long ago on both the fake clock and the real one."""
        return min(self.club.clock.now, time.time()) - days * DAY

    def put(self, folder, raw, arrived=None):
        maildir.deliver(self.path(folder), raw)
        if arrived:
            os.utime(max((self.path(folder) / "new").iterdir()), (arrived, arrived))
        return raw

    def path(self, folder):
        return self.root / ("" if folder == "INBOX" else f".{folder}")

    def files(self, folder):
        return [*self.path(folder).glob("new/*"), *self.path(folder).glob("cur/*")]

    def holds(self, folder):
        found = (path.read_bytes().replace(b"\r\n", b"\n") for path in self.files(folder))
        return sorted(raw.replace(b"\n", b"\r\n") for raw in found)

    def flags(self, folder):
        return "".join(path.name.partition(":2,")[2] for path in self.files(folder))


class Remote(Local):
    def __init__(self, club):
        self.account = Account(club.rig, club.settings["address"])
        super().__init__(club, club.rig.maildir(self.account.user))

    def put(self, folder, raw, arrived=None, flags=None):
        with self.account.other_client() as client:
            client.create(folder)
            date = arrived and imaplib.Time2Internaldate(arrived)
            assert client.append(folder, flags, date, raw)[0] == "OK"
        return raw

    def renumber(self, folder, order):
        """Give the folder a new UIDVALIDITY, and its mails the UIDs from 1 in this order."""
        self.club.rig.stop_imap()
        files = sorted(self.files(folder), key=lambda path: order.index(subject(path.read_bytes())))
        for path in [*self.path(folder).glob("dovecot.index*"), *self.root.glob("dovecot.list*")]:
            path.unlink()
        lines = [f"{uid} :{path.name.partition(':')[0]}\n" for uid, path in enumerate(files, 1)]
        head = f"3 V12345 N{len(files) + 1}\n"
        (self.path(folder) / "dovecot-uidlist").write_text("".join([head, *lines]))
        self.club.rig.start_imap()


@pytest.fixture(scope="module")
def servers():
    with mail_rig() as rig:
        yield rig


@pytest.fixture
def remote(tmp_path, clock, servers):
    for home in (servers.root / "mail").iterdir():
        home.rename(servers.root / f"used-{os.urandom(6).hex()}")
    return Remote(Club(tmp_path / "club", clock, servers))


@pytest.fixture
def local(tmp_path, clock):
    club = Club(tmp_path / "club", clock)
    club.configure(inbox=str(tmp_path / "Maildir"))
    club.deliver = lambda raw: maildir.deliver(tmp_path / "Maildir", raw)
    return Local(club, tmp_path / "Maildir")


@pytest.fixture(params=["remote", "local"])
def box(request):
    return request.getfixturevalue(request.param)


def letter(sender="Aunt", title="Hello"):
    return typed_mail(sender, "help", subject=title)


def subject(raw):
    return raw.partition(b"Subject: ")[2].split()[0].decode()


def after(club, days):
    club.clock.now += days * DAY
    club.tick()


def database(club):
    return club.folder / "data" / "pbem.sqlite"


@pytest.mark.slow
def test_a_game_is_played_to_its_end_through_dovecot_and_the_old_mail_is_all_still_there(remote):
    club = remote.club
    old = {
        folder: sorted(remote.put(folder, letter(), remote.ago(days)) for days in (2, 20, 900))
        for folder in ("INBOX", "Processed", "Spam")
    }
    club.configure(outage="2d")
    club.new()
    while not club.show()["over"]:
        club.clock.now += 8 * HOUR
        club.play(1)
    assert 3 < len(remote.holds("Processed")) < 3 + club.turn()
    after(club, 15)
    assert {folder: remote.holds(folder) for folder in old} == old
    assert [remote.flags(folder) for folder in old] == ["", "", ""]
    assert not club.mails("Aunt") and "All is well" in club.ok("status")


def test_old_mail_stays_unread_unanswered_and_unstored_whoever_sent_it(box):
    club = box.club
    senders = ("Aunt", "Ann", "gm")
    old = [box.put("INBOX", letter(name, "[dunes]"), box.ago(1.01)) for name in senders]
    recent = box.put("INBOX", letter("Cy"), club.clock.now - 0.99 * DAY)
    club.new()
    old.append(box.put("INBOX", letter("Bob"), box.ago(30)))  # Dragged in from another folder.
    club.tick()
    assert box.holds("Processed") == [recent] and len(club.mails("Cy")) == 1
    with closing(sqlite3.connect(database(club))) as db:
        assert db.execute("SELECT count(*) FROM seen").fetchone() == (1,)
    assert [len(club.mails(name)) for name in ("Aunt", "Ann", "Bob")] == [0, 1, 1]
    after(club, 15)
    assert (box.holds("INBOX"), box.flags("INBOX")) == (sorted(old), "")


def test_retention_counts_from_when_a_mail_was_stored(box):
    box.club.tick()
    mail = box.put("INBOX", letter(), box.club.clock.now)
    after(box.club, 30)
    after(box.club, 13)
    assert box.holds("Processed") == [mail]
    after(box.club, 1.1)
    assert box.holds("Processed") == []


@pytest.mark.parametrize("ours_is_there", [True, False])
def test_an_exact_copy_that_a_person_files_is_kept(box, ours_is_there):
    mail, arrived = letter(), box.club.clock.now
    box.put("Processed", mail, arrived)
    [earlier] = box.files("Processed")
    box.put("INBOX", mail, arrived)
    box.club.tick()
    [ours] = set(box.files("Processed")) - {earlier}
    if not ours_is_there:
        ours.unlink()
    box.put("Processed", mail, arrived)
    after(box.club, 15)
    assert box.holds("Processed") == [mail, mail] and not ours.exists()


def test_a_file_is_known_after_a_change_of_flags_but_not_beside_a_twin_or_with_other_text(local):
    for title in ("read", "copied", "overwritten"):
        local.put("INBOX", letter(title=title))
    local.club.tick()
    files = {subject(path.read_bytes()): path for path in local.files("Processed")}
    files["read"].rename(f"{files['read']}:2,S")
    shutil.copy(files["copied"], f"{files['copied']}:2,F")
    files["overwritten"].write_bytes(letter(title="mine"))
    after(local.club, 15)
    assert sorted(map(subject, local.holds("Processed"))) == ["copied", "copied", "mine"]


@pytest.mark.parametrize("offered", [b"MOVE UIDPLUS", b"UIDPLUS", b"MOVE", b""])
def test_mail_that_a_person_has_flagged_as_deleted_is_not_purged(remote, monkeypatch, offered):
    monkeypatch.setattr(imap_session.Session, "capabilities", offered.split())
    remote.club.new()
    folders = ("INBOX", "Processed", "Spam")
    theirs = [remote.put(folder, letter(), flags=r"(\Deleted)") for folder in folders]
    remote.put("Spam", typed_mail("Ann", "help", remote.club.last("Ann")))
    remote.club.tick()
    after(remote.club, 15)
    assert all(mail in remote.holds(folder) for mail, folder in zip(theirs, folders, strict=True))
    assert remote.flags("Processed") == ("T" if b"UIDPLUS" in offered else "TT")


def test_our_own_mail_is_deleted_on_a_server_that_does_not_say_where_it_went(remote, monkeypatch):
    monkeypatch.setattr(imap_session.Session, "capabilities", [])
    for _ in range(3):
        remote.put("INBOX", letter())
    remote.club.tick()
    theirs = remote.put("Processed", letter())
    after(remote.club, 15)
    assert remote.holds("Processed") == [theirs]


def test_nothing_is_deleted_by_a_uid_from_before_the_folder_was_renumbered(remote):
    mail = remote.put("INBOX", letter())
    remote.club.tick()
    remote.files("Processed")[0].unlink()
    remote.put("Processed", mail)
    remote.renumber("Processed", ["Hello"])  # The person's copy gets the UID that ours had.
    after(remote.club, 15)
    assert remote.holds("Processed") == [mail]


def test_a_renumbered_inbox_hides_no_new_mail_and_gives_up_no_old(remote):
    old = remote.put("INBOX", letter(title="old"), remote.ago(9))
    remote.club.tick()
    new = remote.put("INBOX", letter("Cy", "new"))
    remote.renumber("INBOX", ["new", "old"])
    remote.club.tick()
    assert (remote.holds("INBOX"), remote.holds("Processed")) == ([old], [new])


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("step", "is_kept"), [("_spool", False), ("note_filed", True)])
def test_a_crash_around_the_move_deletes_nothing_in_doubt(box, monkeypatch, step, is_kept):
    def die(*arguments, spool=fetch._spool):
        if step == "_spool":
            spool(*arguments)
        raise Killed

    mail = box.put("INBOX", letter())
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(fetch, step, die)
        box.club.tick()
    box.put("Processed", mail)
    box.club.tick()
    after(box.club, 15)
    assert box.holds("Processed") == [mail] * (1 + is_kept)
    assert not box.holds("INBOX") and len(box.club.mails("Aunt")) == 1


def test_the_first_pass_is_not_the_first_command(box):
    box.club.clock.now = box.ago(10)
    box.club.ok("status")
    old = box.put("INBOX", letter(), box.club.clock.now + DAY)
    after(box.club, 5)
    assert box.holds("INBOX") == [old]


def test_a_pass_that_does_not_reach_the_mailbox_is_not_the_first(remote):
    club, imap = remote.club, remote.club.settings["imap"]
    club.clock.now = remote.ago(10)
    club.configure(imap=imap | {"password": "wrong"})
    assert club.run("tick").status == 75
    old = remote.put("INBOX", letter(), club.clock.now + DAY)
    club.configure(imap=imap)
    after(club, 5)
    assert remote.holds("INBOX") == [old]


def test_another_mailbox_has_a_first_pass_of_its_own(local, tmp_path):
    club = local.club
    club.clock.now = local.ago(10)
    club.configure(inbox=str(tmp_path / "trial"))
    club.tick()
    old = local.put("INBOX", letter(), club.clock.now + DAY)
    club.configure(inbox=str(local.root))
    after(club, 5)
    assert local.holds("INBOX") == [old]


@pytest.mark.parametrize("days", [-400, 400])
def test_mail_is_answered_whichever_way_the_two_clocks_differ(box, days):
    box.club.clock.now = time.time() + days * DAY
    box.club.tick()
    assert box.club.write("gm", "help")


def test_a_clock_that_falls_back_makes_no_old_mail_new(box):
    old = box.put("INBOX", letter(), box.ago(9))
    box.club.tick()
    after(box.club, -1000)
    assert box.holds("INBOX") == [old]


def test_a_clock_that_was_ahead_at_the_first_pass_makes_no_new_mail_old(local, monkeypatch):
    club = local.club
    with monkeypatch.context() as patch:
        patch.setattr("pbem.server.mailbox.time", club.clock)
        club.clock.now = time.time() + 1000 * DAY
        club.tick()
    club.clock.now = time.time()
    assert club.write("gm", "help")


@pytest.mark.parametrize("folder", ["INBOX", "Spam"])
def test_a_mail_with_a_known_token_is_never_old(box, folder):
    club = box.club
    club.new()
    box.put(folder, typed_mail("Ann", club.hint(), club.last("Ann")), box.ago(30))
    club.tick()
    assert club.turn() == 1


def lose_the_database(club):
    for path in (club.folder / "data").iterdir():
        if path.is_file():
            path.unlink()


@pytest.mark.parametrize("way_back", ["restore", "restore elsewhere", "adopt", "adopt elsewhere"])
def test_after_a_lost_database_what_waited_is_answered_and_nothing_else_is_touched(box, way_back):
    club, backup = box.club, box.club.folder / "backup.tar.gz"
    club.clock.now = box.ago(10)
    old = box.put("INBOX", letter("Ann", "[dunes]"), club.clock.now - 2 * DAY)
    club.new()
    club.ok(f"backup {backup}")
    club.write("Dee", "help")
    [unproved] = box.holds("Processed")
    box.put("INBOX", typed_mail("Ann", club.hint(), club.last("Ann")), club.clock.now + HOUR)
    tokenless = box.put("INBOX", letter("Cy"), club.clock.now + HOUR)
    lose_the_database(club)
    if "elsewhere" in way_back:
        for path in club.file().parent.glob("*" if "restore" in way_back else ".*"):
            path.unlink()
    club.clock.now += 5 * DAY
    club.gm("adopt dunes" if "adopt" in way_back else f"restore {backup}")
    if "adopt" in way_back:
        club.reply("Ann", "yes", next(m for m in club.mails("Ann") if "Please confirm" in m))
    assert club.turn() == 1
    after(club, 15)
    # A game's file alone does not say when its server first made a pass.
    left = [old, tokenless] if way_back == "adopt elsewhere" else [old]
    assert (box.holds("INBOX"), box.holds("Processed")) == (sorted(left), [unproved])


@pytest.mark.parametrize("has_run", [True, False])
def test_an_upgraded_server_answers_what_waited_and_keeps_what_it_cannot_prove(box, has_run):
    club = box.club
    club.clock.now = box.ago(10)
    club.ok("tick" if has_run else "status")
    with closing(sqlite3.connect(database(club))) as db:
        db.executescript(
            "DROP TABLE filed; DELETE FROM meta WHERE key = 'first passes'; PRAGMA user_version = 3"
        )
    (club.folder / "games" / ".pbem-first-pass").unlink(missing_ok=True)
    earlier = box.put("Processed", letter(), box.ago(30))
    waiting = box.put("INBOX", letter("Cy"), club.clock.now + HOUR)
    after(club, 5)
    after(club, 15)
    assert len(club.mails("Cy")) == has_run
    assert (box.holds("INBOX"), box.holds("Processed")) == ([] if has_run else [waiting], [earlier])


@contextmanager
def reads(monkeypatch):
    """Yields a list that gets an entry for each mail whose date or text is asked for."""
    asked = []
    uid, entries = imaplib.IMAP4.uid, maildir._entries

    def counted_uid(client, *words):
        asked.extend(words[1].split(",") if words[0] == "FETCH" else ())
        return uid(client, *words)

    def counted_entries(files):
        asked.extend(found := entries(files))
        return found

    with monkeypatch.context() as patch:
        patch.setattr(imaplib.IMAP4, "uid", counted_uid)
        patch.setattr(maildir, "_entries", counted_entries)
        yield asked


def test_old_mail_is_looked_at_once(box, monkeypatch):
    for days in (0, 9, 9, 0, 9):
        box.put("INBOX", letter(), box.ago(days))
    with reads(monkeypatch) as asked:
        box.club.tick()
        assert asked
        asked.clear()
        box.club.tick()
        box.club.tick()
    assert asked == [] and len(box.holds("INBOX")) == 3


@pytest.mark.parametrize("text", ["", '{"a": 1}', "\xff"])
def test_damaged_notes_make_no_old_mail_new(box, text):
    old = box.put("INBOX", letter(), box.ago(9))
    box.club.tick()
    for name in ("data/junk-seen.json", "games/.pbem-first-pass"):
        (box.club.folder / name).write_text(text, "latin-1")
    assert box.club.write("Cy", "help") and box.holds("INBOX") == [old]


def test_old_mail_does_not_wake_the_daemon_and_new_mail_does(box):
    for days in (9, 0, 9):
        box.put("INBOX", letter(), box.ago(days))
    glances = []

    def interrupted():
        glances.append(None)
        if len(glances) == 4:
            box.club.deliver(letter())
        return len(glances) > 40

    with closing(Server(box.club.config)) as server:
        tick(server)
        server.inbox.wait(60, interrupted)
    assert 4 <= len(glances) <= 40


def test_old_mail_holds_back_no_deadline_even_if_it_cannot_be_read(box, monkeypatch):
    def refuse(path, *arguments, open_file=Path.open, **options):
        if path == damaged:
            raise PermissionError(13, "Permission denied")
        return open_file(path, *arguments, **options)

    box.put("INBOX", letter(), box.ago(9))
    [damaged] = box.files("INBOX")
    damaged.chmod(0)
    monkeypatch.setattr(Path, "open", refuse)  # No mode keeps root out.
    box.put("INBOX", letter(), box.ago(9))
    box.club.new(more="--deadline 1h --grace 0")
    box.club.wait("80m", step="40m")
    assert box.club.turn() == 1 or box.club.show()["over"]


def test_doctor_says_how_much_is_old_before_and_after_the_first_pass(remote):
    for days in (9, 0, 9):
        remote.put("INBOX", letter(), remote.ago(days))
    before = remote.club.ok("doctor")
    assert "note old mail: 2 mails from over a day" in before and "inbox: 1 waiting" in before
    remote.club.tick()
    later = remote.club.ok("doctor")
    assert "note old mail: 2 mails from over a day" in later and "waiting" not in later


def test_doctor_counts_the_old_mail_of_a_maildir_and_makes_no_first_pass(local):
    club = local.club
    club.clock.now = local.ago(10)
    local.put("INBOX", letter(), club.clock.now - 2 * DAY)
    local.put("INBOX", letter(), club.clock.now)
    assert "note old mail: 1 mail from" in club.run("doctor --wait 0").out
    after(club, 5)
    assert "note old mail: 2 mails from" in club.run("doctor --wait 0").out


@pytest.mark.parametrize("old", [0, 2])
def test_the_gm_is_told_once_and_status_stays_content(box, old):
    for _ in range(old):
        box.put("INBOX", letter(), box.ago(9))
    for _ in range(3):
        after(box.club, 1)
        assert "All is well" in box.club.ok("status")
    assert ["The inbox holds 2 mails" in mail for mail in box.club.mails("gm")] == [True][:old]
