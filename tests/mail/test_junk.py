"""The spam folders, alike on IMAP and on a Maildir."""

import imaplib
import os
from contextlib import ExitStack, closing

import pytest
from msgspec import structs

from pbem.errors import TryLater
from pbem.mail.transport.choice import open_inbox
from pbem.mail.transport.maildir import deliver
from pbem.settings import Settings
from tests.mail.inboxes import batches_of
from tests.mail.servers import JUDGE, Account, imap_settings
from tests.mailrig import mail_rig

FLAGGED = "namespace inbox {\n inbox = yes\n mailbox Roskaposti {\n special_use = \\Junk\n }\n}"
REPLY = b"To: judge+token@rig.test\r\n\r\nred f7\r\n"
SPAM = b"To: judge@rig.test\r\n\r\nBuy a token\r\n"
NOON = 1773144000  # 10 March 2026.


def is_ours(head):
    return b"token" in head


class Local:
    def __init__(self, folder):
        self.root = folder / "Maildir"
        self.settings = Settings(address=JUDGE, inbox=str(self.root), data_dir=str(folder))

    def put(self, folder, raw, arrived=NOON):
        maildir = self.root / ("" if folder == "INBOX" else f".{folder}")
        deliver(maildir, raw)
        os.utime(max((maildir / "new").iterdir()), (arrived, arrived))

    def files(self, folder):
        return [
            *(self.root / f".{folder}").glob("new/*"),
            *(self.root / f".{folder}").glob("cur/*"),
        ]

    def holds(self, folder):
        return sorted(path.read_bytes() for path in self.files(folder))


class Remote(Local):
    def __init__(self, folder, rig):
        self.account = Account(rig, f"{os.urandom(6).hex()}@rig.test")
        self.root = rig.maildir(self.account.user)
        settings = imap_settings(rig, user=self.account.user)
        self.settings = structs.replace(settings, data_dir=str(folder))

    def put(self, folder, raw, arrived=NOON):
        with self.account.other_client() as client:
            client.create(f'"{folder}"')
            date = imaplib.Time2Internaldate(arrived)
            assert client.append(f'"{folder}"', None, date, raw)[0] == "OK"

    def holds(self, folder):
        return [raw.replace(b"\n", b"\r\n") for raw in super().holds(folder)]

    def configure(self, **keys):
        account = structs.replace(self.settings.imap, **keys)
        self.settings = structs.replace(self.settings, imap=account)


@pytest.fixture(scope="module")
def servers():
    with mail_rig(FLAGGED) as rig:
        yield rig


@pytest.fixture
def remote(tmp_path, servers):
    return Remote(tmp_path, servers)


@pytest.fixture(params=["imap", "maildir"])
def box(request, tmp_path):
    return request.getfixturevalue("remote") if request.param == "imap" else Local(tmp_path)


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda box: stack.enter_context(closing(open_inbox(box.settings)))


def drain(inbox):
    return [(mail.raw, mail.arrived) for batch in batches_of(inbox) for mail in batch]


def test_a_reply_is_rescued_with_its_time_of_arrival_and_spam_is_left_alone(box, opened):
    box.put("Spam", SPAM)
    box.put("Spam", REPLY)
    box.put("Unbekannt", REPLY + b"\r\n")
    box.put("Archive", REPLY)
    inbox = opened(box)
    assert inbox.rescue(is_ours) == 2
    assert sorted(drain(inbox)) == [(REPLY, NOON), (REPLY + b"\r\n", NOON)]
    assert (box.holds("Spam"), box.holds("Archive")) == ([SPAM], [REPLY])
    assert not box.files("Spam")[0].name.endswith("S")  # Not marked as seen.


@pytest.mark.parametrize("is_held", [True, False], ids=["serve", "cron"])
def test_spam_is_judged_once_and_later_mail_is_still_found(box, opened, is_held):
    heads = []
    held = opened(box)

    def rescue():
        return (held if is_held else opened(box)).rescue(lambda h: heads.append(h) or is_ours(h))

    box.put("Junk", SPAM)
    assert (rescue(), rescue()) == (0, 0)
    box.put("Junk", REPLY)
    assert (rescue(), rescue()) == (1, 0)
    assert heads == [b"To: judge@rig.test\r\n\r\n", b"To: judge+token@rig.test\r\n\r\n"]


@pytest.mark.parametrize("text", ["", "[1]", '{"a": 1}', "\xff"])
def test_damaged_bookmarks_only_cost_a_search(box, opened, tmp_path, text):
    (tmp_path / "junk-seen.json").write_text(text, "latin-1")
    box.put("Spam", REPLY)
    assert opened(box).rescue(is_ours) == 1


def test_a_reply_is_found_again_if_judging_it_failed(box, opened):
    def broken(_):
        raise TryLater("The database is locked.")

    box.put("Spam", REPLY)
    with pytest.raises(TryLater, match="locked"):
        opened(box).rescue(broken)
    assert opened(box).rescue(is_ours) == 1


def test_without_a_spam_folder_there_is_nothing_to_do(box, opened):
    inbox = opened(box)
    assert (inbox.junk_folders(), inbox.rescue(is_ours)) == ([], 0)


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ({}, ["Bulk Mail", "Roskaposti"]),
        ({"junk": ("quarantine", "Missing")}, ["Quarantine"]),
        ({"junk": ("Old/Spam",)}, ["Old.Spam"]),
        ({"junk": ()}, []),
        ({"processed": "Bulk Mail"}, ["Roskaposti"]),
    ],
)
def test_spam_folders_are_found_by_flag_or_name_unless_they_are_set(remote, opened, keys, found):
    for folder in ("Roskaposti", "Bulk Mail", "Quarantine", "Old.Spam"):
        remote.put(folder, SPAM)
    remote.configure(**keys)
    assert sorted(opened(remote).junk_folders()) == found


def test_a_spam_folder_that_was_made_anew_is_searched_from_its_start(remote, opened):
    for _ in range(3):
        remote.put("Spam", SPAM)
    assert opened(remote).rescue(is_ours) == 0
    with remote.account.other_client() as client:
        client.delete("Spam")
    remote.put("Spam", REPLY)
    assert opened(remote).rescue(is_ours) == 1


def test_unreadable_spam_is_reported_holds_up_no_reply_and_is_tried_again(remote, opened):
    remote.put("Spam", REPLY)
    [first] = remote.files("Spam")
    first.chmod(0)
    remote.put("Spam", REPLY + b"\r\n")
    inbox = opened(remote)
    with pytest.raises(TryLater, match=r"could not be fetched.*out of Spam"):
        inbox.rescue(is_ours)
    assert drain(inbox) == [(REPLY + b"\r\n", NOON)]
    remote.files("Spam")[0].chmod(0o600)
    assert inbox.rescue(is_ours) == 1


def test_only_the_start_of_endless_headers_is_fetched(box, opened):
    heads = []
    box.put("Spam", b"X-Filler: 0123456789\r\n" * 20_000)
    opened(box).rescue(heads.append)
    assert [len(head) for head in heads] == [2**17]
