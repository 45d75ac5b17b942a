"""A template is compiled once, and a cache in a bad state does no harm."""

import shutil

import jinja2
import pytest

from pbem.render.templates import Templates


@pytest.fixture
def shared_bytecode():
    """These tests look into their own cache, so they switch off the one that all others share."""


@pytest.fixture
def compilations(monkeypatch):
    """The names of the templates compiled so far."""
    names, original = [], jinja2.Environment.compile

    def counting(self, source, name, *rest):
        names.append(name)
        return original(self, source, name, *rest)

    monkeypatch.setattr(jinja2.Environment, "compile", counting)
    return names


def welcome(templates):
    return templates.render("welcome.txt.j2", titles=["Go"], may_join=True)


def test_a_server_compiles_a_template_once(compilations):
    templates = Templates(None)
    assert welcome(templates) == welcome(templates)
    assert compilations == ["welcome.txt.j2"]


def test_the_next_process_finds_it_in_the_cache(compilations, tmp_path):
    first = welcome(Templates(None, tmp_path / "cache"))
    assert welcome(Templates(None, tmp_path / "cache")) == first
    assert len(compilations) == 1


def test_the_next_release_compiles_it_again(compilations, tmp_path, monkeypatch):
    welcome(Templates(None, tmp_path))
    monkeypatch.setattr("pbem.render.templates.__version__", "99")
    welcome(Templates(None, tmp_path))
    assert len(compilations) == 2


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:30], lambda data: data[:-9], lambda data: bytes(len(data))],
)
def test_a_damaged_file_is_replaced(compilations, tmp_path, damage):
    first = welcome(Templates(None, tmp_path))
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    for _ in range(2):
        assert welcome(Templates(None, tmp_path)) == first
    assert len(compilations) == 2


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert welcome(Templates(None, tmp_path / "file" / "cache")).startswith("Welcome.")


def test_the_cache_may_be_deleted_beside_a_running_server(tmp_path):
    templates = Templates(None, tmp_path / "cache")
    templates.rules_page("timbuktu")
    shutil.rmtree(tmp_path / "cache")
    assert welcome(templates).startswith("Welcome.")
    assert any((tmp_path / "cache").iterdir())


def test_an_edited_override_is_compiled_again(tmp_path):
    for text in ("One", "Two"):
        (tmp_path / "welcome.txt.j2").write_text(text)
        assert welcome(Templates(str(tmp_path), tmp_path / "cache")) == text
