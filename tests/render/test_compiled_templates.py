"""A template is compiled once, and a cache in a bad state does no harm."""

import jinja2
import pytest

from pbem.render import compiled
from pbem.render.templates import Templates


@pytest.fixture
def compilations(monkeypatch):
    """The names of the templates compiled so far, in a process that knew none."""
    names, original = [], jinja2.Environment.compile

    def counting(self, source, name, *rest):
        names.append(name)
        return original(self, source, name, *rest)

    monkeypatch.setattr(jinja2.Environment, "compile", counting)
    monkeypatch.setattr(compiled, "_in_memory", {})
    return names


def welcome(cache, overrides=None):
    return Templates(overrides, cache).render("welcome.txt.j2", titles=["Go"], may_join=True)


def test_a_process_compiles_a_template_once(compilations, tmp_path):
    assert welcome(None) == welcome(None) == welcome(tmp_path)
    assert compilations == ["welcome.txt.j2"]


def test_the_next_process_finds_it_in_the_cache(compilations, tmp_path):
    first = welcome(tmp_path / "cache")
    compiled._in_memory.clear()
    assert welcome(tmp_path / "cache") == first
    assert len(compilations) == 1


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-9], lambda data: data.replace(b"Welc", b"Xelc")]
)
def test_a_damaged_file_is_replaced(compilations, tmp_path, damage):
    first = welcome(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    for _ in range(2):
        compiled._in_memory.clear()
        assert welcome(tmp_path) == first
    assert len(compilations) == 2


def test_a_cache_that_cannot_be_written_is_done_without(compilations, tmp_path):
    (tmp_path / "file").touch()
    assert welcome(tmp_path / "file" / "cache").startswith("Welcome.")


def test_an_edited_override_is_compiled_again(tmp_path):
    for text in ("One", "Two"):
        (tmp_path / "welcome.txt.j2").write_text(text)
        assert welcome(tmp_path / "cache", str(tmp_path)) == text
