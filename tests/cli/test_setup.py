"""Settings, `init` and `doctor`."""

import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from pbem.cli.main import main
from pbem.cli.presets import PRESETS
from pbem.errors import BadInput
from pbem.settings import Settings, load_settings
from pbem.text import times
from tests.club import JUDGE, PBEM
from tests.mailrig import HOST, PASSWORD

ROOT = Path(__file__).parents[2]


def load(tmp_path, text):
    path = tmp_path / "config.yaml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings(path)


def test_only_the_address_is_needed_and_paths_are_beside_the_file(tmp_path):
    settings = load(tmp_path, "address: Judge@Example.org")
    assert (settings.address, settings.games_dir) == ("judge@example.org", str(tmp_path / "games"))


@pytest.mark.parametrize("password", ["no", "12:30", "0123", "1e3", "2026-01-01"])
def test_a_value_is_read_as_typed(tmp_path, password):
    text = f"\ufeffAddress: j@x.org\nPictures: No\nIMAP:\n\thost: h\n\tpassword: {password}\n"
    text = text.replace("\n", "\r\n")
    settings = load(tmp_path, text)
    assert (settings.imap.password, settings.pictures, settings.imap.port) == (password, False, 993)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game_dir: x", 'line 2: There is no key "game_dir". Did you mean "games_dir"?'),
        ("address: k@x.org", 'line 2: the key "address" is given twice, first on line 1'),
        ("deadline: 12:30", 'line 2: deadline: "12:30" is not a duration'),
        ("pictures: maybe", "line 2: pictures: expected true or false"),
        ("timezone: Mars", "line 2: timezone: There is no time zone"),
        ("gms: [nobody]", "line 2: gms:"),
        ("open_to: all", "line 2: open_to:"),
        ("limits: {per_day: 0}", "line 2: limits.per_day: 0 is too small"),
        ("smtp:\n  host: h\n  port: 99999", "line 4: smtp.port: 99999 is too large"),
        ("smtp:\n  host: h\n  security: ssl", "line 4: smtp.security: There is no value"),
        ("smtp: {host: h, password: a, password_env: B}", "only one of password and password_env"),
        ("smtp: {host: h, ca_file: gone.pem}", "ca_file: there is no file"),
        ("imap: {port: 993}", 'line 2: imap: the key "host" is missing'),
        ("imap: {host: h, password: a, junk: [inbox]}", "imap.junk: a spam folder must differ"),
        ("authserv_id: mx.x.org; dmarc=pass", "line 2: authserv_id: "),
        ("language: German", 'line 2: language: "German" is not a language code'),
        ("gms: [a@x.org", "this is not valid YAML"),
        ("```", "line 2: remove the Markdown fence"),
        (b"name: Zo\xeb", "line 2: this is not UTF-8"),
    ],
)
def test_wrong_settings_name_the_file_line_and_key(tmp_path, text, message):
    with pytest.raises(BadInput, match=r"config\.yaml") as error:
        load(tmp_path, b"address: j@x.org\n" + (text if isinstance(text, bytes) else text.encode()))
    assert message in str(error.value)


def test_an_authserv_id_may_be_copied_with_its_version(tmp_path):
    settings = load(tmp_path, "address: j@x.org\nauthserv_id: mx.microsoft.com 1")
    assert settings.authserv_id == "mx.microsoft.com"


def test_a_language_and_an_authserv_id_are_read_in_any_case(tmp_path):
    settings = load(tmp_path, "address: j@x.org\nlanguage: DE\nauthserv_id: MX*.Example.org")
    assert (settings.language, settings.authserv_id) == ("de", "mx*.example.org")


def test_wrong_settings_exit_2(club):
    club.config.unlink()
    assert club.run("tick").status == 2 and "pbem init" in club.run("list").err


def test_a_missing_password_variable_is_a_fault_of_the_settings(club):
    club.configure(imap={"host": HOST, "password_env": "PBEM_NOT_SET"})
    result = club.run("tick")
    assert result.status == 2 and "PBEM_NOT_SET is not set" in result.err


def test_the_example_settings_load_and_name_every_key(tmp_path):
    text = (ROOT / "config.example.yaml").read_text()
    assert load(tmp_path, text).address
    assert [key for key in Settings.__struct_fields__ if f"{key}:" not in text] == []


@pytest.mark.parametrize(
    ("text", "length"), [("90s", 90), ("1d12h", 129600), ("2 Weeks", 1209600), ("1.5h", 5400)]
)
def test_durations(text, length):
    assert times.seconds(text) == length


@pytest.mark.parametrize("provider", [name for name in PRESETS if name != "other"])
def test_init_writes_a_private_file_for_each_provider(club, provider):
    line = f"init --provider {provider} --address j@x.org --gm gm@x.org --token-command 'get it'"
    assert club.run(line).status == 1
    club.ok(f"{line} --force")
    settings = load_settings(club.config)
    assert club.config.stat().st_mode & 0o777 == 0o600 and settings.gms == ("gm@x.org",)
    assert bool(settings.imap) == (provider not in ("local", "postfix"))


def test_init_never_prompts_without_a_terminal(club):
    club.config.unlink()
    with club.spawn("init --provider gmail", stderr=subprocess.PIPE) as process:
        assert "Give --address" in process.stderr.read()
    assert process.returncode == 2 and not club.config.exists()


def test_init_by_prompts(tmp_path):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"local\nj@x.org\ngm@x.org\n")
    subprocess.run([*PBEM, "init"], stdin=terminal, cwd=tmp_path, check=True, timeout=60)
    os.close(keyboard), os.close(terminal)
    assert load_settings(tmp_path / "config.yaml").gms == ("gm@x.org",)


def test_init_then_doctor_on_real_servers(online, monkeypatch):
    rig = online.rig
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    servers = (
        f"--imap {HOST}:{rig.imaps_port} --smtp {HOST}:{rig.smtp_port} --ca-file {rig.ca_file}"
    )
    online.ok(f"init --force --address {JUDGE} {servers}")
    report = online.ok("doctor")
    assert "ok   plus-addressing: works" in report and "ok   Message-ID: survives" in report
    online.tick()
    assert "No mail waits" in online.ok("outbox")


def test_doctor_on_local_mail(club):
    assert "ok   plus-addressing: works" in club.ok("doctor")


def test_doctor_names_each_fix(online):
    online.rig.faults["rcpt"].extend([None, "550 5.1.1 No such user"])
    online.configure(templates_dir="missing")
    online.config.chmod(0o644)
    result = online.run("doctor")
    assert result.status == 1
    for fix in ("chmod 600", "Create it", "Set plus_addressing: false"):
        assert fix in result.out
    online.configure(imap=online.settings["imap"] | {"password": "wrong"})
    assert "FAIL imap:" in online.run("doctor").out


def test_help_is_grouped_and_there_is_a_version(club):
    assert all(group in club.ok("--help") for group in ("Set up", "Run a game", "Repair a game"))
    assert club.ok("--version").startswith("pbem 2.")


def test_the_shell_completes_game_names(dunes):
    words = {"_PBEM_COMPLETE": "complete_bash", "COMP_WORDS": "pbem show du", "COMP_CWORD": "2"}
    done = subprocess.run(PBEM, env=os.environ | words, cwd=dunes.folder, capture_output=True)
    assert done.stdout.split() == [b"dunes"]


@pytest.mark.parametrize("arguments", [["tick"], ["-v", "tick"]])
def test_tick_finds_its_settings_with_and_without_typer(club, monkeypatch, capsys, arguments):
    monkeypatch.chdir(club.folder)
    monkeypatch.delenv("PBEM_CONFIG", raising=False)
    club.ok("new desert dunes --player ann@rig.test --player bot")
    with suppress(SystemExit):
        main(arguments)
    assert len(club.mails("Ann")) == 1
    monkeypatch.setenv("PBEM_CONFIG", "elsewhere.yaml")
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert "elsewhere.yaml: there is no such settings file" in capsys.readouterr().err


def test_tabs_mixed_with_spaces_are_named_as_the_cause(tmp_path):
    with pytest.raises(BadInput, match=r"line 4: .*mixes tabs and spaces"):
        load(tmp_path, "address: j@x.org\nimap:\n\thost: h\n  password: p\n")
