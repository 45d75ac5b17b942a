"""Which files a command may name. Only SQLite may open the database, or its locks are lost."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pbem.errors import BadInput
from pbem.settings import load_settings
from pbem.store.store import Store
from pbem.text.yaml_read import read_bytes

EXAMPLE = Path(__file__).parents[2] / "games" / "examples" / "map.yaml"
NEW = "new desert x --player bot --player bot --option map="
TRY_LOCK = "import fcntl, sys; fcntl.lockf(open(sys.argv[1], 'r+b'), fcntl.LOCK_EX | fcntl.LOCK_NB)"


def is_locked(path):
    other = subprocess.run([sys.executable, "-c", TRY_LOCK, path], capture_output=True, text=True)
    return "BlockingIOError" in other.stderr


@pytest.fixture
def database(dunes):
    """The database's path, while this process holds it open as a daemon does."""
    path = dunes.folder / "data" / "pbem.sqlite"
    with closing(Store(load_settings(dunes.config))) as store:
        store.games.names()
        assert is_locked(path)
        yield path


def test_a_mail_that_names_the_database_leaves_its_locks_alone(dunes, database):
    assert "only a GM can name a file" in dunes.write("gm", f"{NEW}data/pbem.sqlite")
    assert is_locked(database)


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_the_database_is_not_read_under_another_name(dunes, database, link, ending):
    link(f"{database}{ending}", dunes.folder / "map.yaml")
    with pytest.raises(BadInput, match="is the server's database"):
        read_bytes(dunes.folder / "map.yaml")
    assert is_locked(database)


@pytest.mark.parametrize(
    "line", [NEW, "backup ", "restore ", "export dunes -o ", "show dunes --png "]
)
def test_no_command_reads_or_overwrites_the_database(dunes, database, line):
    result = dunes.run(f"{line}{database}")
    assert result.status == 2 and "is the server's database" in result.err
    assert is_locked(database) and dunes.turn() == 0


@pytest.mark.parametrize(
    "name", ["config.yaml", "games/dunes.yaml", "data/map.yaml", "map.txt", "../map.yaml"]
)
def test_files_that_are_closed_to_mail(dunes, name):
    for open_to_the_terminal in ("data/map.yaml", "map.txt"):
        shutil.copy(EXAMPLE, dunes.folder / open_to_the_terminal)
    assert "only a GM can name a file" in dunes.write("gm", NEW + name)


@pytest.mark.parametrize("name", ["maps/mine.yaml", "games/examples/map.yaml"])
def test_a_file_is_read_only_after_the_yes(dunes, name):
    path = dunes.folder / name
    path.parent.mkdir()
    path.write_text("secret: 1")
    question = dunes.write("gm", NEW + name)
    assert "Please confirm" in question and "secret" not in question
    shutil.copy(EXAMPLE, path)
    assert "Started x" in dunes.reply("gm", "yes", question)


def test_a_gms_create_with_a_token_still_waits_for_a_yes_before_reading(dunes):
    dunes.configure(gms=["ann@rig.test"])
    (dunes.folder / "mine.yaml").write_text("secret: 1")
    assert "Please confirm" in dunes.reply("Ann", "create desert x bot map=mine.yaml")
    assert 'There is no key "secret"' in dunes.reply("Ann", "yes")
