import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from pbem.errors import TryLater
from pbem.mail.transport.base import in_batches
from pbem.mail.transport.choice import open_inbox, open_outbox
from pbem.mail.transport.maildir import deliver, mailbox_of
from pbem.settings import Limits, Settings
from tests.mail.inboxes import batches_of, waiting_in
from tests.mail.servers import JUDGE, numbered


@pytest.fixture
def settings(tmp_path):
    return Settings(address=JUDGE, maildir=str(tmp_path), limits=Limits(mail_mb=1))


@pytest.fixture
def folder(settings):
    return mailbox_of(settings, JUDGE)


def drain(inbox):
    return [mail.raw for batch in batches_of(inbox) for mail in batch]


def test_only_our_own_plus_tag_is_removed(settings):
    assert mailbox_of(settings, "Judge+abc@rig.test").name == JUDGE
    assert mailbox_of(settings, "ann+abc@rig.test").name == "ann+abc@rig.test"


def test_any_address_gets_a_plain_folder_of_its_own(settings, tmp_path):
    addresses = ["../a@b", "a/b@c", "a%2fb@c", "..", ".", "", "a\0", "/" * 250, "/" * 251]
    folders = {mailbox_of(settings, address) for address in addresses}
    for each in folders:
        deliver(each, b"")
    assert set(tmp_path.iterdir()) == folders
    assert len(folders) == len(addresses)


def test_names_sort_in_delivery_order_though_the_clock_stands(folder, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 10**18)
    for number in range(12):
        deliver(folder, numbered(number))
    found = [path.read_bytes() for path in sorted((folder / "new").iterdir())]
    assert found == [numbered(number) for number in range(12)]


def test_mail_is_moved_only_when_more_is_asked_for(settings, folder):
    inbox = open_inbox(settings)
    assert drain(inbox) == []
    for number in (1, 2):
        open_outbox(settings).send("judge+abc@rig.test", numbered(number))
    (folder / "cur" / "seen:2,S").write_bytes(numbered(0))
    os.utime(folder / "cur" / "seen:2,S", (1000, 1000))
    assert next(batches_of(inbox))[0].arrived == 1000
    assert (waiting_in(inbox), inbox.peek("Subject", "mail 1")) == (3, b"Subject: mail 1\r\n\r\n")
    assert drain(inbox) == [numbered(0), numbered(1), numbered(2)]
    assert (waiting_in(inbox), len(list(folder.glob(".Processed/cur/*")))) == (0, 3)


def test_another_folder_may_be_the_inbox(tmp_path):
    deliver(tmp_path, numbered(1))
    assert drain(open_inbox(Settings(address=JUDGE, inbox=str(tmp_path)))) == [numbered(1)]


def test_only_the_headers_of_an_oversized_mail_are_read(settings, folder):
    deliver(folder, b"Subject: big\n\n" + b"x" * 2**20)
    [[mail]] = batches_of(open_inbox(settings))
    assert (mail.raw, mail.too_big) == (b"Subject: big\n\n", True)


def test_a_failed_move_is_reported_last_and_does_not_wake_us(settings, folder):
    deliver(folder, numbered(1))
    (folder / ".Processed").touch()
    inbox = open_inbox(settings)
    batches = batches_of(inbox)
    assert len(next(batches)) == 1
    with pytest.raises(TryLater, match="permissions"):
        next(batches)
    glances = []

    def interrupted():
        glances.append(None)
        if len(glances) == 2:
            deliver(folder, numbered(2))
        return len(glances) > 5

    inbox.wait(60, interrupted)
    assert len(glances) == 2


def test_a_full_disk_is_tried_later_and_leaves_no_half_mail(settings, folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    outbox = open_outbox(settings)
    outbox.connect()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(TryLater, match="No space"):
        outbox.send(JUDGE, numbered(1))
    assert list(folder.glob("*/*")) == []


@pytest.mark.parametrize(
    ("free", "sizes", "batches"),
    [
        (1000, [30, 8, 8, 8], [{0: False}, {1: False, 2: False}, {3: False}]),
        (1000, [41, 1], [{0: True, 1: False}]),
        (20, [30, 1], [{0: True, 1: False}]),
        (0, [1, 1], [{0: False}, {1: False}]),
    ],
    ids=["bytes", "over the limit", "over the free space", "a full disk turns no turn away"],
)
def test_a_batch_is_bounded(monkeypatch, free, sizes, batches):
    monkeypatch.setattr("os.statvfs", lambda _: SimpleNamespace(f_bavail=free, f_frsize=2**20))
    mails = ((index, size * 2**20) for index, size in enumerate(sizes))
    assert list(in_batches(mails, Settings(address=JUDGE))) == batches


def test_fetching_imports_neither_the_reader_nor_the_sender():
    code = "import sys, pbem.mail.transport.imap, pbem.mail.read.key; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"asyncio", "aiosmtplib", "pbem.mail.read.incoming"} & set(loaded)
