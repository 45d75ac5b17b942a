"""`pbem init`: the presets, the prompts and the flags."""

import io
import sys
from pathlib import Path

import pytest

from pbem.settings import load_settings


@pytest.fixture
def init(club, monkeypatch):
    """Run it, at a terminal if there are answers. Gives the settings and what it printed."""

    def run(flags="", answers=None):
        keyboard = io.StringIO("".join(f"{answer}\n" for answer in answers or ()))
        keyboard.isatty = lambda: answers is not None
        monkeypatch.setattr(sys, "stdin", keyboard)
        result = club.run(f"init --force {flags}")
        assert (result.status, keyboard.read()) == (0, ""), result
        return load_settings(club.config), result.err

    return run


PRESETS = """
gmail gmail.com imap.gmail.com smtp.gmail.com:587 450 mx.google.com
fastmail x.org imap.fastmail.com smtp.fastmail.com:465 4000 *.messagingengine.com
icloud icloud.com imap.mail.me.com smtp.mail.me.com:587 900 dmarc.icloud.com
microsoft x.org outlook.office365.com smtp.office365.com:587 9000 mx.microsoft.com
microsoft x.onmicrosoft.com outlook.office365.com smtp.office365.com:587 90 mx.microsoft.com
microsoft hotmail.de outlook.office365.com smtp-mail.outlook.com:587 270 mx.microsoft.com
Yahoo yahoo.com imap.mail.yahoo.com smtp.mail.yahoo.com:465 None mta.yahoo.com
gmx gmx.de imap.gmx.net mail.gmx.net:587 None gmx.net
gmx gmx.com imap.gmx.com mail.gmx.com:587 None gmx.net
gmx web.de imap.web.de smtp.web.de:587 None None
"""


@pytest.mark.parametrize("row", PRESETS.strip().splitlines())
def test_presets(init, row):
    provider, domain, imap, smtp, per_day, authserv_id = row.split()
    settings, _ = init(f"--provider {provider} --address j@{domain} --token-command get-it")
    assert (str(settings.imap), str(settings.smtp)) == (f"{imap}:993", smtp)
    assert (str(settings.limits.per_day), str(settings.authserv_id)) == (per_day, authserv_id)
    assert settings.plus_addressing == (provider not in ("Yahoo", "gmx"))


def test_icloud_takes_the_local_part_for_imap_only(init):
    settings, _ = init("--provider icloud --address j@icloud.com")
    assert (settings.imap.user, settings.smtp.user) == ("j", "j@icloud.com")


def test_proton_bridge_has_starttls_on_its_own_ports_and_its_own_certificate(init):
    settings, printed = init("--provider proton --address j@proton.me")
    servers = [(str(each), each.security) for each in (settings.imap, settings.smtp)]
    assert servers == [("127.0.0.1:1143", "starttls"), ("127.0.0.1:1025", "starttls")]
    assert "name that file as ca_file" in printed


@pytest.mark.parametrize(("answer", "ca_file"), [(__file__, __file__), ("none", None)])
def test_a_missing_certificate_is_asked_for_again(init, answer, ca_file):
    flags = "--provider proton --address j@proton.me --gm gm@x.org --password-env SECRET"
    settings, printed = init(flags, ["gone.pem", answer])
    assert (settings.imap.ca_file, settings.smtp.ca_file) == (ca_file, ca_file)
    assert "There is no file" in printed


def test_each_server_has_a_flag_for_its_security(init):
    flags = "--imap h:1143 --imap-security STARTTLS --smtp h:1025 --smtp-security tls"
    settings, _ = init(f"--address j@x.org {flags}")
    assert (settings.imap.security, settings.smtp.security) == ("starttls", "tls")


def test_a_wrong_answer_is_asked_again_and_the_others_are_kept(init):
    answers = ["gmial", "other", "nobody", "j@x.org", "J@x.org", "gm@x.org", "h:0", "i:143", "s"]
    settings, printed = init("--password-env SECRET", answers)
    assert (settings.address, settings.gms) == ("j@x.org", ("gm@x.org",))
    assert (str(settings.imap), str(settings.smtp)) == ("i:143", "s:587")
    assert "A GM needs an address other than the server's own." in printed


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--provider local --gm j@x.org", "--gm: A GM needs an address other"),
        ("--imap h --smtp h --imap-security ssl", "--imap-security: There is no security"),
        ("--imap imaps://h --smtp h", '--imap: "imaps://h" is not HOST or HOST:PORT'),
        ("--provider microsoft", "Give --token-command"),
        ("--provider gmail --password-env A --token-command b", "Give only one of"),
    ],
)
def test_a_wrong_flag_is_named_and_the_settings_stay(club, flags, words):
    before = club.config.read_bytes()
    result = club.run(f"init --force --address j@x.org {flags}")
    assert (result.status, club.config.read_bytes()) == (2, before)
    assert words in result.err


@pytest.mark.parametrize("command", ["oama j@x.org", "A=1 oama j@x.org | cat", "./oama j@x.org"])
def test_the_token_command_is_stored_so_that_cron_finds_it(init, tmp_path, monkeypatch, command):
    program = tmp_path / "my programs" / "oama"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\necho "token of $1"\n')
    program.chmod(0o755)
    with monkeypatch.context() as shell:
        shell.setenv("PATH", str(program.parent), prepend=":")
        shell.chdir(program.parent)
        settings, _ = init(f"--provider microsoft --address j@x.org --token-command '{command}'")
    assert settings.imap.secret() == "token of j@x.org"


@pytest.mark.parametrize(
    ("flags", "server"),
    [
        ("ses --relay-region eu-west-1", "email-smtp.eu-west-1.amazonaws.com:587"),
        ("Postmark", "smtp.postmarkapp.com:587"),
        ("mailgun", "smtp.mailgun.org:587"),
        ("mailgun-eu", "smtp.eu.mailgun.org:587"),
    ],
)
def test_a_relay_has_its_own_login_and_lifts_the_mailboxs_quota(init, flags, server):
    settings, printed = init(f"--provider gmail --address j@x.org --relay-user key --relay {flags}")
    logins = [(each.user, each.password_env) for each in (settings.imap, settings.smtp)]
    assert logins == [("j@x.org", "PBEM_PASSWORD"), ("key", "PBEM_RELAY_PASSWORD")]
    assert (str(settings.smtp), settings.smtp.security) == (server, "starttls")
    assert settings.limits.per_day is None and "Verify the domain x.org" in printed


def test_postfix_needs_no_login_and_no_tls_on_this_machine_alone(init):
    settings, _ = init("--provider postfix --address j@x.org")
    assert (settings.imap, settings.inbox) == (None, str(Path.home() / "Maildir"))
    assert (str(settings.smtp), settings.smtp.security, settings.smtp.user) == (
        "127.0.0.1:25",
        "none",
        None,
    )
    assert (
        init("--provider postfix --address j@x.org --smtp mail.x.org")[0].smtp.security
        == "starttls"
    )


def test_local_uses_a_server_that_is_given(init):
    settings, _ = init(
        "--provider local --address j@x.org --smtp mail.x.org:465 --password-env KEY"
    )
    assert (settings.imap, str(settings.smtp), settings.smtp.user) == (
        None,
        "mail.x.org:465",
        "j@x.org",
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--provider local --user j", "--user has no use without --imap or --smtp"),
        ("--provider local --smtp-security none", "--smtp-security has no use without --smtp"),
        ("--provider gmail --relay-user j", "--relay-user has no use without --relay"),
        ("--provider gmail --relay mailgun --relay-user j --smtp-security none", "unencrypted"),
        ("--provider gmail --password-env s3/cret", "takes a variable's name"),
        ("--provider gmail --inbox Mail", "--inbox takes the place of IMAP"),
        ("--provider gmail --relay ses --relay-user j", "Give --relay-region"),
        ("--provider gmail --relay mailgun --relay-region eu", "mailgun-eu"),
    ],
)
def test_no_flag_is_dropped_in_silence(club, flags, words):
    assert words in club.run(f"init --force --address j@x.org {flags}").err


def test_the_examples_are_written_and_an_edited_one_stays(init, club):
    init("--provider local --address j@x.org")
    (track := club.folder / "games" / "examples" / "track.yaml").write_text("Mine")
    (club.folder / "config.example.yaml").unlink()
    assert club.ok("examples") == f"{club.folder}/config.example.yaml\n"
    assert track.read_text() == "Mine" and track.with_name("map.yaml").exists()
