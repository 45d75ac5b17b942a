"""Mail whose text is packed in a signature or a cipher."""

import base64

import pytest

from pbem.mail.read.trim import trimmed
from tests.mail.samples import mail, multipart, part, read

SIGNED = "application/pkcs7-mime; smime-type=signed-data; name=smime.p7m"
PKCS7 = bytes.fromhex("06092a864886f70d0107")  # An object id, less its last number.
INNER = multipart("alternative", part("red c3"), part("<p>red c3</p>", "text/html"))


def definite(tag, *values):
    data = b"".join(values)
    length = bytes([len(data)]) if len(data) < 128 else b"\x83" + len(data).to_bytes(3)
    return bytes([tag]) + length + data


def streamed(tag, *values):
    return bytes([tag, 0x80]) + b"".join(values) + b"\0\0"


def signed_data(content, wrap=definite):
    """RFC 5652, section 5.1. A client that streams gives the content in pieces."""
    pieces = [definite(0x04, content[at : at + 100]) for at in range(0, len(content), 100)]
    octets = wrap(0x24, *pieces) if wrap is streamed else definite(0x04, content)
    sha256 = wrap(0x31, wrap(0x30, bytes.fromhex("0609608648016503040201")))
    inner = wrap(0x30, PKCS7 + b"\1", wrap(0xA0, octets))
    return wrap(0x30, PKCS7 + b"\2", wrap(0xA0, wrap(0x30, b"\2\1\1", sha256, inner, wrap(0x31))))


def packed(data, kind=SIGNED):
    return mail(base64.encodebytes(data), kind, Content_Transfer_Encoding="base64")


def typed(raw):
    return [line.text for line in read(raw).typed()]


@pytest.mark.parametrize("wrap", [definite, streamed])
@pytest.mark.parametrize(
    "kind", [SIGNED, "application/x-pkcs7-mime", "application/octet-stream; name=smime.p7m"]
)
def test_opaque_signed_mail_is_read(wrap, kind):
    assert typed(packed(signed_data(INNER, wrap), kind)) == ["red c3"]


def test_signed_mail_is_read_when_a_list_has_wrapped_it_to_add_a_footer():
    inner = part(
        base64.encodebytes(signed_data(INNER)).decode(),
        SIGNED,
        "Content-Transfer-Encoding: base64",
        "Content-Disposition: attachment; filename=smime.p7m",
    )
    assert typed(multipart("mixed", inner, part("Club list"), boundary="list")) == [
        "red c3",
        "Club list",
    ]


def test_signed_mail_is_stored_without_a_photo_too_large_to_pass_on():
    content = multipart("mixed", part("red c3"), part("A" * 3_000_000, "image/jpeg"))
    kept = trimmed(packed(signed_data(content)))
    assert len(kept) < 1000
    assert typed(kept) == ["red c3"]


def test_a_signature_cut_anywhere_before_the_texts_end_is_named():
    data = signed_data(b"\nred c3")
    for size in range(data.index(b"red c3") + 6):
        assert "S/MIME signature" in read(packed(data[:size])).fault


def test_endless_nesting_in_a_signature_is_named():
    start = signed_data(b"x", streamed).partition(b"\x24\x80")[0]
    assert "S/MIME signature" in read(packed(start + b"\x24\x80" * 50_000)).fault


def test_a_detached_signature_is_passed_over():
    raw = multipart("signed", part("red c3"), part("AAAA", "application/pkcs7-signature"))
    assert typed(raw) == ["red c3"]


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (packed(definite(0x30, PKCS7 + b"\3"), "application/pkcs7-mime"), "encrypted with S/MIME"),
        (multipart("encrypted", part("Version: 1", "application/pgp-encrypted")), "PGP"),
        (mail("-----BEGIN PGP MESSAGE-----\n\nAAAA\n-----END PGP MESSAGE-----"), "PGP"),
        (multipart("mixed", part(""), part("AAAA", "application/ms-tnef")), "winmail.dat"),
    ],
    ids=["s/mime", "pgp", "inline pgp", "tnef"],
)
def test_text_that_cannot_be_opened_has_its_cause_named(raw, cause):
    assert cause in read(raw).fault
