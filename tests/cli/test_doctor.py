"""`pbem doctor` on providers that have their ways."""

import imaplib
import os
import re

import pytest

from tests.club import JUDGE, Club
from tests.mail.servers import Account
from tests.mailrig import PASSWORD, mail_rig


@pytest.fixture(scope="module")
def servers():
    with mail_rig() as rig:
        yield rig


@pytest.fixture
def hosted(tmp_path, servers):
    """A club with a mailbox of its own."""
    club = Club(tmp_path, None, servers)
    club.configure(address=f"{os.urandom(6).hex()}@rig.test")
    return club


def rewrite_mail(club, monkeypatch, change):
    deliver = club.rig.deliver
    monkeypatch.setattr(club.rig, "deliver", lambda to, raw: deliver(to, change(raw)))


def test_probes_that_land_in_spam_are_found_there(hosted, monkeypatch):
    def file_as_spam(_to, raw):
        with Account(hosted.rig, hosted.settings["address"]).other_client() as client:
            client.create("Spam")
            client.append("Spam", None, None, raw)

    monkeypatch.setattr(hosted.rig, "deliver", file_as_spam)
    report = hosted.ok("doctor")
    assert "note spam folder: None is searched" in report
    assert re.search("note probe: .* landed in Spam.* Add a filter", report)
    assert "ok   spam folder: Spam is searched" in hosted.ok("doctor")


def test_a_spam_folder_that_does_not_exist_fails(hosted):
    hosted.configure(imap=hosted.settings["imap"] | {"junk": "Spma"})
    result = hosted.run("doctor")
    assert result.status == 1
    assert re.search("FAIL spam folder: .*Spma.*Correct imap.junk", result.out)


def test_yahoo_has_neither_header_search_nor_plus_tags(hosted, monkeypatch):
    uid = imaplib.IMAP4.uid

    def without_header_search(client, *words):
        is_by_header = words[0] == "SEARCH" and {"HEADER", "SUBJECT"} & set(words)
        return ("OK", [b""]) if is_by_header else uid(client, *words)

    monkeypatch.setattr(imaplib.IMAP4, "uid", without_header_search)
    hosted.rig.faults["rcpt"].extend([None, "554 This user doesn't have a yahoo.com account"])
    assert "Set plus_addressing: false" in hosted.run("doctor").out
    hosted.configure(plus_addressing=False)
    assert "ok   probe: a mail to ourselves arrived" in hosted.ok("doctor")


def test_a_replaced_message_id_is_noted(hosted, monkeypatch):
    rewrite_mail(hosted, monkeypatch, lambda raw: raw.replace(b"ID: <probe", b"ID: <other"))
    assert "note Message-ID: The provider replaces it" in hosted.ok("doctor")


@pytest.mark.parametrize(
    ("setting", "header", "finding"),
    [
        ("*.mx.test", "a1.mx.test (checked);\r\n dmarc=pass", "ok   authserv_id"),
        ("outlook", "spf=pass (sender IP is 192.0.2.1); dmarc=pass", "ok   authserv_id"),
        ("outlook", "mx.microsoft.com 1; dmarc=pass", "ok   authserv_id"),
        ("atlas*.yahoo.com", "mta.yahoo.com; dmarc=pass", "ok   authserv_id"),
        ("mx.google.com", "mx.test; dmarc=pass", "FAIL authserv_id: .*Set authserv_id: mx.test\n"),
        (None, "mx.test 1; dmarc=pass", "note authserv_id: .*set authserv_id: mx.test\n"),
        ("mx.test", "", "note authserv_id: The probe has no Authentication-Results"),
    ],
)
def test_authserv_id_is_compared_with_the_probe(hosted, monkeypatch, setting, header, finding):
    field = f"Authentication-Results: {header}\r\n".encode() if header else b""
    rewrite_mail(hosted, monkeypatch, lambda raw: field + raw)
    hosted.configure(authserv_id=setting)
    assert re.search(finding, hosted.run("doctor").out)


def test_a_block_on_our_account_fails_with_the_providers_words(hosted):
    hosted.rig.faults["data"].append("550 5.7.236 Your tenant has exceeded its allowance")
    assert re.search(r"FAIL probe: .*5\.7\.236.*blocks our account", hosted.run("doctor").out)


@pytest.mark.parametrize(("limits", "is_noted"), [({}, True), ({"per_day": 90}, False)])
def test_the_small_quota_of_onmicrosoft_is_noted(club, limits, is_noted):
    club.configure(address="j@club.onmicrosoft.com", limits=limits)
    assert ("Set limits.per_day to 90" in club.ok("doctor")) == is_noted


def test_a_token_command_that_cron_would_not_find_fails(hosted, tmp_path, monkeypatch):
    program = tmp_path / "oama"
    program.write_text(f"#!/bin/sh\necho {PASSWORD}\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    login = hosted.settings["imap"] | {"password": None}
    hosted.configure(imap=login | {"token_command": f"oama hunter2 || {program}"})
    report = hosted.run("doctor").out
    assert re.search(f"FAIL imap.token_command: Cron .* {program}\n", report)
    assert "hunter2" not in report
    hosted.configure(imap=login | {"token_command": str(program)})
    assert "imap.token_command" not in hosted.ok("doctor")


def test_alert_command_gets_a_test_alert(club):
    assert "note alert_command: not set" in club.ok("doctor")
    club.configure(alert_command=f"cat > {club.folder}/alert")
    assert "ok   alert_command" in club.ok("doctor")
    assert (club.folder / "alert").read_text() == "pbem doctor: this is a test.\n"
    club.configure(alert_command="no-such-pager")
    assert "FAIL alert_command: alert_command exited with status 127" in club.run("doctor").out


def test_the_proton_preset_works_on_starttls_once_the_certificate_is_named(hosted, monkeypatch):
    rig = hosted.rig
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    ports = f"--imap 127.0.0.1:{rig.imap_port} --smtp 127.0.0.1:{rig.smtp_port}"
    line = f"init --force --provider proton --address {JUDGE} {ports}"
    hosted.ok(line)
    assert re.search("FAIL imap: .*ca_file.*Proton Bridge", hosted.run("doctor").out)
    hosted.ok(f"{line} --ca-file {rig.ca_file}")
    assert "ok   processed" in hosted.ok("doctor")
    with Account(rig, JUDGE).other_client() as client:
        assert client.select("Folders.Processed")[0] == "OK"


def test_a_dropped_reply_to_fails(hosted, monkeypatch):
    rewrite_mail(hosted, monkeypatch, lambda raw: raw.replace(b"\nReply-To:", b"\nX-Was:"))
    assert "drops our Reply-To" in hosted.run("doctor").out
    hosted.configure(plus_addressing=False)
    assert "FAIL" not in hosted.ok("doctor")


def test_a_folder_that_cannot_be_made_fails_here_as_in_a_pass(hosted):
    hosted.configure(imap=hosted.settings["imap"] | {"processed": "a//b"})
    assert re.search("FAIL processed: .*could not be moved", hosted.run("doctor").out)
    assert "could not be moved" in hosted.run("tick").err


def test_a_relay_is_used_with_its_own_login(hosted, monkeypatch):
    rig = hosted.rig
    monkeypatch.setenv("PBEM_PASSWORD", PASSWORD)
    monkeypatch.setenv("PBEM_RELAY_PASSWORD", "wrong")
    servers = (
        f"--imap 127.0.0.1:{rig.imaps_port} --imap-security tls --smtp 127.0.0.1:{rig.smtp_port}"
    )
    line = f"init --force --address {hosted.settings['address']} {servers} --ca-file {rig.ca_file}"
    hosted.ok(f"{line} --relay postmark --relay-user key")
    assert re.search("ok   imap.*FAIL smtp: .* as key was", hosted.run("doctor").out, re.S)
    monkeypatch.setenv("PBEM_RELAY_PASSWORD", PASSWORD)
    assert "ok   plus-addressing" in hosted.ok("doctor")


def test_a_running_game_without_its_extra_fails(club, monkeypatch):
    club.new("chess")
    monkeypatch.setattr(
        "pbem.rules.registry._missing_extra", {"chess": "chess", "go": "classics"}.get
    )
    for command in ("doctor", "status"):
        result = club.run(command)
        assert (
            result.status == 1
            and '"chess" needs an extra' in result.out
            and '"go"' not in result.out
        )
