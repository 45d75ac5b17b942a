"""After `retention`, no byte of a mail's text is left in the database's files or a new backup."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from tests.club import typed_mail

SECRET = "zanzibar"


@pytest.fixture
def table(club):
    """Another connection stays open, as that of `serve` does, so the log file stays too."""
    club.new(players="Ann Bob Cy", more="--deadline none")
    with closing(sqlite3.connect(club.folder / "data" / "pbem.sqlite")) as serving:
        serving.execute("SELECT count(*) FROM people").fetchall()
        club.db = serving
        yield club


def holders(club):
    club.ok(f"backup {club.folder}/new.tar.gz")
    names = [path.name for path in club.folder.glob("data/pbem.sqlite*") if holds(club, path)]
    backup = gzip.decompress((club.folder / "new.tar.gz").read_bytes())
    return names + ["backup"] * (SECRET.encode() in backup)


def holds(club, path):
    """Another process reads it, as closing the file here would drop SQLite's locks."""
    with club.spawn(str(path), ["sh", "-c", f'grep -qa {SECRET} "$2"']) as grep:
        return grep.wait() == 0


def tell(club):
    club.reply("Ann", f"tell Bob {f'Meet me in {SECRET}. ' * 60}", Subject=f"Re: [dunes] {SECRET}")


def tell_for_the_digest(club):
    club.reply("Bob", "set mail digest")
    tell(club)


def tell_a_dead_address(club):
    tell(club)
    with club.db:
        club.db.execute("UPDATE outbox SET state = 'failed' WHERE id = (SELECT max(id) FROM texts "
                        "WHERE instr(text, ?))", (SECRET,))  # fmt: skip


def leave_a_question_open(club):
    assert "Please confirm" in club.write("Ann", f"tell Bob {SECRET}", subject="[dunes]")


@pytest.mark.parametrize(
    "write", [tell, tell_for_the_digest, tell_a_dead_address, leave_a_question_open]
)
@pytest.mark.parametrize(("retention", "later"), [("14d", "16d"), ("2d", "4d")])
def test_a_message_is_gone_after_retention(table, write, retention, later):
    table.configure(retention=retention)
    write(table)
    assert holders(table)
    table.wait(later, step="12h")
    assert holders(table) == []


def test_it_goes_with_the_pass_that_prunes_it(table):
    tell(table)
    table.wait("335h", step="335h")
    assert holders(table)
    table.wait("2h", step="2h")
    assert holders(table) == []


def test_what_an_earlier_release_deleted_is_in_no_backup_and_goes_with_the_next_pruning(table):
    table.db.executescript(f"""
        PRAGMA secure_delete = OFF; DELETE FROM meta WHERE key = 'vacuumed';
        CREATE TABLE old AS SELECT replace(hex(zeroblob(50000)), '00', '{SECRET}'); DROP TABLE old
    """)
    assert holders(table) == ["pbem.sqlite-wal"]
    table.wait("1h")
    assert holders(table) == []


def test_mail_that_a_game_waits_for_outlasts_retention(table):
    turn = table.hint()
    table.file().write_text("damaged")
    table.deliver(typed_mail("Ann", turn, table.last("Ann")))
    table.wait("16d", step="8d")
    table.gm("revert dunes")
    assert table.turn() == 1


def test_a_failed_mail_stays_while_a_clock_waits_for_it(table):
    table.ok("new desert later --player dee@rig.test --player bot")
    with table.db:
        table.db.execute("UPDATE outbox SET state = 'failed' WHERE recipient = 'dee@rig.test'")
    table.wait("16d", step="8d")
    table.gm("outbox --retry")
    assert "Your turn" in table.last("Dee").subject
