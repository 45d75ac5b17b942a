"""`pbem site`, and the replay page as a file."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from pbem.games.desert import Desert
from pbem.render.film import Film


@pytest.fixture
def public(tmp_path):
    return tmp_path / "public"


def pages(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))


def test_the_site_has_the_public_pages_and_every_link_leads_to_one(dunes, public):
    dunes.new("timbuktu", "trek")
    dunes.skip(2, "trek")
    dunes.reply("Ann", "resign", dunes.last("Ann", "trek"))
    dunes.reply("Ann", "yes")
    dunes.ok(f"site {public}")
    ours = {"index.html", "ratings.html", "rules/desert.html", "rules/timbuktu.html"}
    ours |= {f"{kind}/{name}.html" for kind in ("games", "replays") for name in ("dunes", "trek")}
    ours |= {"boards/dunes.jpg", "boards/trek.jpg"}
    rest = {page for page in pages(public) if "rules/" not in page} - ours
    assert ours <= set(pages(public)) and [page[:8] for page in rest] == ["players/"] * 2
    for path in public.rglob("*.html"):
        page = path.read_text()
        assert not re.search("ann@|bob@|key=|https?:", page) and "Content-Security-Policy" in page
        for target in re.findall(r'(?:href|src)="(?!data:|mailto:|#)([^"#]*)', page):
            assert (path.parent / target).is_file(), (path, target)
    rows = re.findall(r"<tr><td>\d</td><td><a[^>]*>(\w+)", (public / "ratings.html").read_text())
    assert rows == ["Bob", "Ann"]


def test_a_second_run_draws_only_what_changed_and_removes_only_our_pages(
    dunes, public, monkeypatch
):
    dunes.new(name="other")
    dunes.ok(f"site {public}")
    (public / "games" / "gone.html").write_bytes((public / "games" / "other.html").read_bytes())
    (public / "games" / "mine.html").write_text("<p>The GM's own page")
    dunes.play(1)
    drawn = []
    monkeypatch.setattr(
        "pbem.web.static.replay_page", lambda _, m, *more: drawn.append(m.name) or ""
    )
    dunes.ok(f"site {public}")
    assert drawn == ["dunes"]
    assert pages(public / "games") == ["dunes.html", "mine.html", "other.html"]


def test_a_lost_database_does_not_empty_the_site(dunes, public):
    dunes.ok(f"site {public}")
    for path in (dunes.folder / "data").glob("pbem.sqlite*"):
        path.unlink()
    result = dunes.run(f"site {public}")
    assert result.status == 1 and "lost the game dunes" in result.err
    assert pages(public / "games") == ["dunes.html"]


def test_someone_elses_page_is_never_overwritten(dunes, public):
    public.mkdir()
    (public / "index.html").write_text("My home page")
    result = dunes.run(f"site {public}")
    assert result.status == 2 and "index.html is not a page of pbem's" in result.err
    assert pages(public) == ["index.html"]


@pytest.mark.parametrize("folder", [".", "..", "games", "data/www"])
def test_the_site_never_shares_a_folder_with_secrets(dunes, folder):
    result = dunes.run(f"site {dunes.folder / folder}")
    assert result.status == 2 and "must never be published" in result.err
    assert not (dunes.folder / folder / "index.html").exists()


def test_a_file_in_place_of_the_folder_is_named(dunes, public):
    public.write_text("")
    result = dunes.run(f"site {public}")
    assert result.status == 2 and "cannot be written" in result.err


def test_a_game_that_cannot_be_shown_is_named_and_the_others_are_written(
    dunes, public, monkeypatch
):
    dunes.new("timbuktu", "trek")
    monkeypatch.setattr(Desert, "table", lambda *_: 1 / 0)
    result = dunes.run(f"site {public}")
    assert result.status == 1 and "dunes was left out: ZeroDivisionError" in result.err
    assert pages(public / "replays") == ["trek.html"]


def test_a_gms_own_export_template_still_gets_whole_pictures(dunes, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "export.html.j2").write_text("{{ steps | tojson }}")
    dunes.configure(templates_dir="own")
    dunes.ok(f"export dunes -o {tmp_path}/game.html")
    (step,) = json.loads((tmp_path / "game.html").read_text())
    assert base64.b64decode(step["picture"]).startswith(b"\x89PNG")


@pytest.mark.parametrize("mode", ["P", "RGB", "RGBA", "L"])
def test_a_film_gives_back_every_picture_and_keeps_a_tile_once(mode, monkeypatch):
    monkeypatch.setattr("pbem.render.film.COLUMNS", 2)
    first = Image.linear_gradient("L").resize((100, 90)).rotate(30).convert(mode)
    second = first.copy()
    second.paste(first.crop((0, 0, 5, 5)), (45, 45))
    other = Image.new("RGB", (50, 50), "red").quantize()
    film, pictures = Film(), [first, second, first, other, second]
    frames = [film.add(picture) for picture in pictures]
    assert frames[1]["tiles"][:2] == frames[2]["tiles"][:2] == [1, 1]
    assert len(frames[1]["tiles"]) == 3 and frames[2]["tiles"][2] in frames[0]["tiles"][2::3]
    data = (base64.b64decode(url.partition(",")[2]) for url in film.finish()["sheets"])
    sheets = [Image.open(io.BytesIO(each)).convert("RGBA") for each in data]
    canvas = Image.new("RGBA", (120, 120))
    for picture, frame in zip(pictures, frames, strict=True):
        for column, row, number in zip(*[iter(frame["tiles"])] * 3, strict=True):
            x, y = number % 2 * 40, number // 2 % 2 * 40
            canvas.paste(sheets[number // 4].crop((x, y, x + 40, y + 40)), (column * 40, row * 40))
        assert canvas.crop((0, 0, *frame["size"])).tobytes() == picture.convert("RGBA").tobytes()
