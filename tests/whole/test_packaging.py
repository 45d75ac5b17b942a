"""pbem and a plug-in as users install them, run outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pbem import installed
from tests.club import PBEM, Club, typed_mail

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, target):
    """Returns an environment in which what was installed comes before the checkout."""
    run(*PIP, "install", "--no-deps", "--no-build-isolation", "--target", target, source)
    return os.environ | {"PYTHONPATH": str(target), "TMPDIR": str(target.parent)}


@pytest.mark.parametrize(("way", "ruleset"), [("wheel", "desert"), ("git", "timbuktu")])
def test_the_demo_runs_from_an_installed_copy(tmp_path, way, ruleset):
    source = tmp_path / "source"
    for folder in ("pbem", "templates", "games/examples"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore", "config.example.yaml"):
        shutil.copy(ROOT / name, source)
    if way == "wheel":
        run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, source)
        (package,) = tmp_path.glob("*.whl")
    else:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for command in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
            run("git", *command, cwd=source)
        package = f"git+file://{source}"
    env = install(package, tmp_path / "site")
    where = "from pbem.render.templates import BUILT_IN; print(BUILT_IN)"
    assert run(sys.executable, "-c", where, env=env, cwd=tmp_path).startswith(
        str(tmp_path / "site")
    )
    out = run(tmp_path / "site" / "bin" / "pbem", "demo", ruleset, env=env, cwd=tmp_path)
    assert "The last mail" in out and "Won by: " in out
    assert (Path(out.split("The files are in ")[1].split(":")[0]) / "games" / "demo.yaml").exists()
    (home := tmp_path / "home").mkdir()
    for line in (
        "init --provider local --address judge@example.org",
        "check desert --option map=games/examples/map.yaml",
        "doctor",
    ):
        run(tmp_path / "site" / "bin" / "pbem", *line.split(), env=env, cwd=home)
    assert (home / "config.example.yaml").exists() and (home / "games/examples/berths.py").exists()


@pytest.mark.parametrize("tool", ["pip", "pipx", "uv"])
def test_the_hint_for_an_extra_suits_the_installation(tmp_path, monkeypatch, tool):
    (prefix := tmp_path / "pbem").mkdir()
    monkeypatch.setattr(sys, "prefix", str(prefix))
    monkeypatch.setattr(sys, "executable", "/my env/python")
    if tool == "pipx":
        (prefix / "pipx_metadata.json").touch()
    if tool != "pip":
        monkeypatch.setattr(installed, "find_spec", lambda name: None)
    start = {
        "pip": "'/my env/python' -m pip install",
        "pipx": "pipx inject pbem",
        "uv": "uv pip install --python '/my env/python'",
    }
    assert installed.extra_command("web") == f"{start[tool]} 'starlette>=0.47' 'uvicorn>=0.30'"


def test_the_hint_under_uv_tool_keeps_its_source_and_extras(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    asked = '{ name = "pbem", extras = ["web"], git = "https://git.example.org/pbem?rev=main" }'
    (tmp_path / "uv-receipt.toml").write_text(f"[tool]\nrequirements = [{asked}]\n")
    wanted = "'pbem[chess,web] @ git+https://git.example.org/pbem@main'"
    assert installed.extra_command("chess") == f"uv tool install {wanted}"


def test_the_demo_seats_the_person_at_the_terminal(tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    out = run(*PBEM, "demo", "timbuktu", "--play", input="forward 2?\nhint\nforward 2\n", env=env)
    assert "Did you mean this?" in out and "The bot would play" in out and "Guest: forward 2" in out


def test_a_plug_in_passes_the_contract_plays_by_mail_and_breaks_alone(tmp_path):
    env = install(ROOT / "tests" / "plugin", tmp_path / "site")
    shutil.copy(ROOT / "tests" / "plugin" / "check_tricks.py", tmp_path)
    assert "3 passed" in run(
        sys.executable, "-m", "pytest", "check_tricks.py", env=env, cwd=tmp_path
    )

    club = Club(tmp_path / "club")
    club.configure(pictures=True)

    def pbem(line):
        with club.spawn(line, env=env, stdout=subprocess.PIPE) as process:
            return process.stdout.read()

    pbem("new tricks cards --player ann@rig.test --player bot")
    club.new(players="Bob bot")
    module = tmp_path / "site" / "pbem_tricks" / "__init__.py"
    source = module.read_text()
    module.write_text("import something_missing")
    for name in ("Ann", "Bob"):
        club.deliver(typed_mail(name, club.last(name).example, club.last(name)))
    pbem("tick")
    assert "Your mail is kept" in club.last("Ann") and "Turn 1, Bob" in club.last("Bob")
    assert "something_missing" in club.last("gm") and "something_missing" in pbem("status")

    module.write_text(source)
    pbem("tick")
    for _ in range(2):
        club.deliver(typed_mail("Ann", club.last("Ann").example, club.last("Ann")))
        pbem("tick")
    assert club.last("Ann").subject == "[cards] Game over" and "All is well" in pbem("status")
