"""A command that writes a file replaces only what pbem wrote."""

import pytest

WRITERS = ["backup", "export dunes --output", "show dunes --png"]


@pytest.mark.parametrize("line", WRITERS)
@pytest.mark.parametrize("name", ["config.yaml", "games/dunes.yaml", "notes.txt"])
def test_another_file_is_left_alone(dunes, line, name):
    (dunes.folder / "notes.txt").write_text("mine")
    before = (path := dunes.folder / name).read_bytes()
    result = dunes.run(f"{line} {path}")
    assert result.status == 2 and "name another file" in result.err
    assert path.read_bytes() == before


@pytest.mark.parametrize("line", WRITERS)
def test_an_empty_file_and_our_own_are_replaced(dunes, line):
    (path := dunes.folder / "latest").touch()
    dunes.ok(f"{line} {path}")
    before = path.read_bytes()
    dunes.skip(1)
    dunes.ok(f"{line} {path}")
    assert path.read_bytes() not in (before, b"")


def test_an_export_is_replaced_until_someone_annotates_it(club):
    pytest.importorskip("chess")
    club.new("chess")
    line = f"export dunes --format pgn --output {club.folder / 'game.pgn'}"
    for _ in range(2):
        club.skip(1)
        club.ok(line)
    with (club.folder / "game.pgn").open("a") as file:
        file.write("{A blunder}")
    assert club.run(line).status == 2


def test_init_leaves_a_draft_of_the_gms_alone(club):
    (draft := club.folder / "config.yaml.new").write_text("mine")
    club.ok("init --force --provider local --address judge@rig.test --gm gm@rig.test")
    assert draft.read_text() == "mine"


def test_adopting_an_old_copy_keeps_the_turns_that_it_lacks(dunes):
    old = dunes.file().read_text()
    dunes.play(2)
    newer = dunes.file().read_text()
    dunes.file().write_text(old)
    assert "has turns that this file lacks" in dunes.run("adopt dunes").err
    assert newer in [path.read_text() for path in dunes.folder.glob("data/kept/*.yaml")]


def test_a_picture_of_the_users_own_is_left_alone(dunes):
    (photo := dunes.folder / "holiday.png").write_bytes(b"\x89PNG mine")
    assert dunes.run(f"show dunes --png {photo}").status == 2
    assert photo.read_bytes() == b"\x89PNG mine"
