"""The manual names what the product has, and its commands work as printed."""

import configparser
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from msgspec import structs

from pbem import rules, testing
from pbem.cli.app import app
from pbem.commands.command import COMMANDS
from pbem.match.record import Game
from pbem.match.view import View
from pbem.rules import drawing
from pbem.settings import ImapAccount, Limits, Settings
from tests.club import Club

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text()


def missing(words, name):
    code = " ".join(re.findall(r"`([^`]+)`", page(name).replace("```", "`")))
    return [word for word in words if not re.search(rf"(?<![\w-]){word}(?![\w-])", code)]


def block(language):
    return re.search(f"```{language}\n(.*?)```", page("gm.md"), re.DOTALL)[1]


@pytest.mark.parametrize("path", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", path.read_text()):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text().lower().replace("'", ""))
            assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_the_readme_leads_to_every_page_and_picture():
    readme = (ROOT / "README.md").read_text()
    files = {path.name for path in (ROOT / "docs").iterdir()}
    assert set(re.findall(r"docs/([\w.-]+)", readme)) == files


def test_every_page_that_the_source_names_exists():
    sources = [ROOT / "config.example.yaml"]
    for folder in ("pbem", "benchmarks", "tests"):
        sources += (ROOT / folder).rglob("*.py")
    named = {name for path in sources for name in re.findall(r"docs/[\w-]+\.md", path.read_text())}
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_command_and_flag_is_in_the_manual():
    commands = typer.main.get_command(app).commands
    flags = {o for c in commands.values() for p in c.params for o in p.opts if o.startswith("--")}
    assert missing([*commands, *flags], "reference.md") == []
    by_players = [c.name for c in COMMANDS.values() if c.role.name != "GM"]
    assert missing(by_players, "mail-commands.md") == []


def test_every_public_name_is_in_the_manual():
    methods = [name for name in vars(rules.Rules) if not name.startswith("_")]
    exported = [*rules.__all__, *drawing.__all__, *testing.__all__]
    assert missing([*exported, *methods], "adding-a-game.md") == []
    assert missing(Game.__struct_fields__, "game-file.md") == []
    assert missing(View.__struct_fields__, "reference.md") == []
    example = (ROOT / "config.example.yaml").read_text()
    keys = [
        field.name for kind in (Settings, ImapAccount, Limits) for field in structs.fields(kind)
    ]
    assert [key for key in keys if not re.search(rf"(?m)^[ #]*{key}:", example)] == []


def test_the_gms_commands_work_as_printed(club):
    printed = re.search(r"(?m)^pbem (new .*)", page("gm.md"))[1]
    club.gm(printed)
    club.skip(14)
    for line in re.findall(r"(?m)^\| .*? \| `pbem ((?!move|export).*?)` \|$", page("gm.md")):
        club.gm(line)
    assert (club.show()["players"], club.turn()) == (["Ann", "Cy", "Bot"], 12)


@pytest.mark.parametrize("way", ["cron", "systemd"])
def test_the_crontab_line_and_the_unit_send_mail(tmp_path, way):
    club = Club(tmp_path / "pbem")
    (club.folder / "venv").symlink_to(sys.prefix)
    club.ok("new desert dunes --player ann@rig.test --player bot")
    env = {"HOME": str(tmp_path), "PATH": os.defpath}
    if way == "cron":
        command = block("crontab").split(maxsplit=5)[5]
        done = subprocess.run(command, shell=True, env=env, cwd=tmp_path, capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    else:
        unit = configparser.ConfigParser(interpolation=None)
        unit.read_string(block("ini").replace("%h", str(tmp_path)))
        command = unit["Service"]["ExecStart"].split()
        with subprocess.Popen(command, env=env, cwd=tmp_path, stderr=subprocess.PIPE) as server:
            assert any(b"to ann@rig.test: sent" in line for line in server.stderr)
            server.terminate()
            server.communicate()
        assert server.returncode == 0
    assert len(club.mails("Ann")) == 1
