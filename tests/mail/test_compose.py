"""Our mails, as another program reads them."""

from email import message_from_bytes, policy

import pytest

from pbem.mail.compose import Draft, compose
from pbem.text.names import as_address

DRAFT = Draft(
    sender_name="pbem",
    sender="judge@rig.test",
    recipient="ann@rig.test",
    reply_to="judge+abcdefghijklmnop@rig.test",
    unsubscribe="mailto:judge@rig.test?subject=stop",
    subject="[dunes] Your turn",
    message_id="<1@rig.test>",
    references=["<game@rig.test>", "<hers@rig.test>"],
    is_answer=True,
    date=0,
    text="Hello\n",
)


def parsed(**changes):
    return message_from_bytes(compose(DRAFT._replace(**changes)), policy=policy.default)


@pytest.mark.parametrize("subject", ["Zoë zieht " * 20 + "!", "駱駝" * 60, "=?x?=", "a" * 1000])
@pytest.mark.parametrize("name", ["Spieleclub Köln-Süd", 'The "Club", \\ Inc.'])
def test_headers_read_back_as_typed_and_encoded_lines_are_short(subject, name):
    message = parsed(subject=subject, sender_name=name)
    [reply_to] = message["Reply-To"].addresses
    assert (message["Subject"], reply_to.display_name) == (subject, name)
    assert reply_to.addr_spec == DRAFT.reply_to
    lines = compose(DRAFT._replace(subject=subject, sender_name=name)).split(b"\r\n")
    assert max(len(line) for line in lines if b"=?" in line) <= 76


def test_exchange_is_asked_to_suppress_all_but_bounces():
    assert parsed()["X-Auto-Response-Suppress"] == "OOF, DR, RN, NRN, AutoReply"


@pytest.mark.parametrize(
    ("given", "header"), [(None, "<hers@rig.test>"), ("<a@rig.test>", "<a@rig.test>"), ("", None)]
)
def test_in_reply_to_is_the_last_reference_unless_it_is_given(given, header):
    assert parsed(in_reply_to=given)["In-Reply-To"] == header


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("ann@straße.example", "ann@xn--strae-oqa.example"),
        ("Ann@BÜCHER.example", "ann@xn--bcher-kva.example"),
        ("ann@βόλος.example", "ann@xn--nxasmm1c.example"),
        ("ann@ü..example", None),
    ],
)
def test_a_domain_is_encoded_by_idna_2008(typed, address):
    assert as_address(typed) == address
