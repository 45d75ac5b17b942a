"""A club's own maps and tracks."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "games" / "examples"


@pytest.fixture
def boards(club):
    (folder := club.folder / "boards").mkdir()
    (folder / "oasis.yaml").write_text((EXAMPLES / "map.yaml").read_text())
    track = (EXAMPLES / "track.yaml").read_text()
    (folder / "dear.yaml").write_text(track.replace("25, 30]", "25, 77]"))
    club.gm("invite 'Ann <ann@rig.test>'")
    return folder


def test_check_draws_a_board_and_starts_nothing(club, boards, tmp_path):
    assert "No fault with 2" in club.ok(f"check desert --option map=oasis --png {tmp_path}/m.png")
    assert (tmp_path / "m.png").read_bytes().startswith(b"\x89PNG")
    assert "No fault with 2" in club.write("gm", "check timbuktu --option track=dear")
    assert club.ok("list --all --json").strip() == "[]"


def test_a_gap_in_a_river_is_named(club, boards):
    path = boards / "oasis.yaml"
    path.write_text(path.read_text().replace("[f5, g6], ", ""))
    result = club.run("check desert --option map=oasis")
    assert result.status and "the river has a gap: add [f5, g6]" in result.err


def test_a_member_chooses_a_track_by_name_and_its_rules_have_its_prices(club, boards):
    club.send("Ann", "create timbuktu race bot track=Dear")
    assert "| 25 | 77 |" in club.reply("Ann", "rules", club.last("Ann", "race"))
    assert "| 25 | 30 |" in club.write("gm", "rules timbuktu")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("oassis", '"oasis"'),
        ("rivr", 'Did you mean "river"?'),
        ("dear", "does not suit"),
        ("../config.yaml", "only a GM"),
    ],
)
def test_a_member_can_name_only_a_fitting_board(club, boards, name, cause):
    assert cause in club.reply("Ann", f"create desert dunes bot map={name}")
    assert not club.file().exists()
