import pytest

from pbem.mail.read.incoming import read_mail
from pbem.mail.read.key import mail_key
from tests.mail.samples import mail, read


@pytest.mark.parametrize(
    ("field", "sender", "name"),
    [
        ("ANN@Rig.Test", "ann@rig.test", ""),
        ("ann@rig.test (Ann (A))", "ann@rig.test", "Ann A"),
        ('"Doe, \\"Ann\\""\n <ann@rig.test>', "ann@rig.test", 'Doe, "Ann"'),
        ("Doe, Ann <ann@rig.test>", "ann@rig.test", "Doe, Ann"),
        ("Ann @ Home <ann@rig.test>", "ann@rig.test", "Ann @ Home"),
        ('"<bob@rig.test>" <ann@rig.test>', "ann@rig.test", "<bob@rig.test>"),
        ("ann@rig.test <ann@rig.test>", "ann@rig.test", "ann@rig.test"),
        ("bob@rig.test <ann@rig.test>", "ann@rig.test", "bob@rig.test"),
        ("=?utf-8?q?Zo=C3?= =?UTF-8?q?=AB=0A?= <ann@rig.test>", "ann@rig.test", "Zoë"),
        ("Zoë <ann@bücher.test>", "ann@xn--bcher-kva.test", "Zoë"),
        ("ann@rig.test, bob@rig.test", None, ""),
        ("<ann@rig.test> <bob@rig.test>", None, ""),
        ("ann@rig.test\nFrom: bob@rig.test", None, ""),
        ("ann@rig.test" + " " * 20_000 + ", bob@rig.test", None, ""),
        ("a@", None, ""),
        ("(" * 5000, None, ""),
        (None, None, ""),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_sender(field, sender, name):
    incoming = read(mail(From=field))
    assert (incoming.sender, incoming.sender_name) == (sender, name)


def test_a_subject_is_one_line():
    subject = "=?x-odd?Q?a=0D=0ABcc:_b?=\n =?iso-8859-1?B?6Q?= c"
    assert read(mail(Subject=subject)).subject == "a Bcc: bé c"


@pytest.mark.parametrize(
    ("field", "message_id"),
    [
        ("\n <A@b> (comment)", "<A@b>"),
        ("a@b", "<a@b>"),
        ("<", None),
        ("<é@b>", None),
        ("<=?utf-8?q?=0A?=@b>", None),
        (f"<{'a' * 1000}@b>", None),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_message_id_is_safe_or_absent(field, message_id):
    assert read(mail(Message_ID=field)).message_id == message_id


def test_tags_come_only_from_our_own_address_in_a_recipient_field():
    raw = mail(
        "judge+body@rig.test",
        To='"judge+name@rig.test" <Judge+ONE@rig.test>, misjudge+x@rig.test, judge+x@rig.test.org',
        Cc="club: judge+two@rig.test;",
        Delivered_To="judge@rig.test\nDelivered-To: judge+one@rig.test",
        X_Original_To="judge+three@rig.test",
        Envelope_To="<judge+four@rig.test>",
        Reply_To="judge+x@rig.test",
    )
    assert read(raw).tags == ["one", "two", "three", "four"]


def test_our_address_may_have_a_tag_of_its_own():
    raw = mail(From="me@rig.test", To="me+pbem+abc@rig.test, me+x@rig.test, me+pbem@rig.test")
    incoming = read_mail(raw, "me+pbem@rig.test")
    assert (incoming.tags, incoming.robot) == (["abc"], None)


def test_references_count_only_without_in_reply_to():
    references = "<old@b>\n " * 10_000 + "<last@b>"
    assert read(mail(References=references)).replies_to == ["last@b"]
    assert read(mail(References=references, In_Reply_To="<a@b> <c@d>")).replies_to == ["a@b", "c@d"]


def test_the_key_ignores_trace_headers_folding_and_line_ends():
    copy = b"Received: by x\n from: y\n" + mail("a\nb\n", Subject="one\n two", Delivered_To="z")
    key = mail_key(mail("a\nb\n", Subject="one two"))
    assert (mail_key(copy.replace(b"\n", b"\r\n")), len(key)) == (key, 16)


@pytest.mark.parametrize("field", ["From", "To", "Message_ID", "Date", "Subject", "body"])
def test_the_key_depends_on(field):
    assert mail_key(mail(**{field: "a"})) != mail_key(mail(**{field: "b"}))
