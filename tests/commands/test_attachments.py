"""A file beside a message is passed on, or its sender is told that it was not."""

import random
from email import message_from_bytes, policy

import pytest

from pbem.mail.read.trim import trimmed
from tests.club import typed_mail


def picture(size=500, name="shot.png", kind="image/png", **headers):
    main, _, sub = kind.partition("/")
    data = random.Random(size).randbytes(size)
    return data, {"maintype": main, "subtype": sub, "filename": name, **headers}


def with_files(name, text, files, answering=None):
    mail = message_from_bytes(typed_mail(name, text, answering), policy=policy.default)
    for data, headers in files:
        mail.add_attachment(data, **headers)
    return mail.as_bytes(policy=policy.SMTP)


def send(club, name, text, *files, to=None):
    return club.post(with_files(name, text, files, to or club.last(name)), name)


def files_of(mail):
    return {
        part.get_filename(): part.get_payload(decode=True)
        for part in mail.message.walk()
        if part.get_filename()
    }


@pytest.mark.parametrize("size", [500, 2_000_000])
@pytest.mark.parametrize("disposition", ["attachment", "inline"])
def test_a_screenshot_reaches_the_gm_whole(dunes, size, disposition):
    shot = picture(size, "Bildschirmfoto März.png", disposition=disposition)
    assert "1 file went with it" in send(dunes, "Ann", "gm see the screenshot", shot)
    assert files_of(dunes.last("gm")) == {"Bildschirmfoto März.png": shot[0]}


def test_a_screenshot_survives_real_servers(online):
    online.new()
    shot = picture(400_000)
    online.post(with_files("Ann", "gm see the screenshot", [shot]), "Ann")
    assert files_of(online.last("gm")) == {"shot.png": shot[0]}


def test_what_is_left_out_is_named_with_its_reason(dunes):
    files = picture(2_100_000, "big.jpg"), picture(9, "a.exe", "application/x-dosexec"), picture()
    raw = with_files("Ann", "gm look", files, dunes.last("Ann"))
    assert trimmed(trimmed(raw)) == trimmed(raw) and len(trimmed(raw)) < 100_000
    for mail in dunes.post(raw, "Ann"), dunes.last("gm"):
        assert 'Not passed on: "big.jpg". At most 5 files can be passed on, of 2 MB in all' in mail
        assert 'Not passed on: "a.exe". Only pictures, PDF and text files' in mail
    assert list(files_of(dunes.last("gm"))) == ["shot.png"]


@pytest.mark.parametrize(("count", "size"), [(6, 10), (3, 900_000)])
def test_the_limits_are_for_all_files_together(dunes, count, size):
    answer = send(dunes, "Ann", "gm look", *(picture(size, f"{n}.png") for n in range(count)))
    assert f'Not passed on: "{count - 1}.png".' in answer
    assert len(files_of(dunes.last("gm"))) == count - 1


def test_a_name_is_made_safe_and_a_strangers_is_not_sent_back(club):
    files = picture(name="../a;b.exe"), picture(name="buy-pills.zip", kind="application/zip")
    answer = club.post(with_files("Zed", "gm hello", files), "Zed")
    assert "1 file was not passed on" in answer and "pills" not in answer
    assert list(files_of(club.last("gm"))) == ["_a_b.exe.png"]


def test_a_reply_to_the_gm_may_be_only_a_picture(dunes):
    dunes.gm("answer Ann Send me a screenshot")
    send(dunes, "Ann", "", picture())
    assert list(files_of(dunes.last("gm"))) == ["shot.png"]


def test_a_message_that_waits_for_a_yes_takes_the_files_of_the_yes(dunes):
    question = send(dunes, "Ann", "> gm look", picture())
    assert 'Attach them to your "yes"' in question
    send(dunes, "Ann", "yes", picture(), to=question)
    assert list(files_of(dunes.last("gm"))) == ["shot.png"]


@pytest.mark.parametrize(
    ("name", "text", "is_reply"),
    [
        ("Ann", "say look", True),
        ("Ann", "tell Bob look", True),
        ("gm", "Here is how it should look.", True),
        ("gm", "", True),
        ("gm", "answer Bob look", False),
        ("gm", "announce dunes look", False),
        ("gm", "broadcast look", False),
    ],
)
def test_the_sender_of_any_other_message_is_told(dunes, name, text, is_reply):
    dunes.reply("Ann", "gm help")
    raw = with_files(name, text, [picture(300_000)], is_reply and dunes.last(name))
    assert 'Not passed on: "shot.png". Only words are passed on' in dunes.post(raw, name)


def test_a_logo_a_signature_and_our_own_picture_cause_no_remark(dunes):
    signature = picture(name="smime.p7s", kind="application/pkcs7-signature")
    board = picture(name="board.png", cid="<board.0a1b@pbem>")
    logo = picture(name="logo.png", disposition="inline")
    assert "passed on" not in send(dunes, "Ann", dunes.hint(), logo, signature)
    assert "passed on" not in send(dunes, "Ann", "say hello", signature, board)
    assert dunes.turn() == 1
