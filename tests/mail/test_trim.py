"""Junk of any size costs bounded disk and work, and the move beside it is kept."""

import base64

import pytest

from pbem.mail.read import markup
from pbem.mail.read.trim import trimmed
from tests.mail.samples import MARKER, mail, multipart, part, read

MB = 1_000_000
OLD = "Bob placed a camel on h8, and the caravan now reaches the oasis.\n"


def typed(raw):
    return [line.text for line in read(raw).typed()]


def test_a_small_mail_is_stored_as_it_came():
    raw = multipart("mixed", part("roll"), part("A" * 200_000, "image/png"))
    assert trimmed(raw) == raw


def in_base64(text):
    return mail(base64.encodebytes(text.encode()), Content_Transfer_Encoding="base64")


MOVES = {
    "photo": lambda: multipart("mixed", part("A" * 3 * MB, "image/png"), part("roll")),
    "above history": lambda: mail(f"roll\n{MARKER}\n" + OLD * 50_000),
    "below a quote": lambda: mail(f"> {OLD}" * 50_000 + "roll"),
    "below our quote": lambda: mail(f"> {MARKER}\n" + f"> {OLD}" * 50_000 + "roll"),
    "base64": lambda: in_base64(f"> {OLD}" * 50_000 + "roll"),
    "below html": lambda: mail(
        f"<blockquote>{MARKER}{f'<p>{OLD}</p>' * 50_000}</blockquote>roll", "text/html"
    ),
    "above tags": lambda: mail("roll<br>" + "<b>" * MB, "text/html"),
    "in tags": lambda: multipart("alternative", part("roll"), part("<b>" * MB, "text/html")),
    "below blank lines": lambda: mail("\n" * 300 + "roll"),
    "huge field": lambda: mail("roll", X_Junk="x" * 3 * MB),
}


@pytest.mark.parametrize("name", MOVES)
def test_a_move_beside_bulk_is_kept_and_the_bulk_is_not(name):
    kept = trimmed(MOVES[name]())
    assert len(kept) < MB
    assert trimmed(kept) == kept
    assert typed(kept) == ["roll"]


JUNK = {
    "tags": (lambda: mail("<b>" * (4 * MB // 3), "text/html"), "800 KB"),
    "orders": (lambda: mail("forward 3\n" * 40_000), "2,000 lines"),
    "one line": (lambda: mail("forward 3, " * 40_000), "200,000 characters"),
    "fields": (lambda: b"From: ann@rig.test\n" + b"X: y\n" * MB + mail("roll"), "KB of headers"),
    "few fields": (lambda: mail("roll", **{f"X{n}": "y" for n in range(20_000)}), "KB of headers"),
    "parts": (lambda: multipart("mixed", *[part("roll")] * 50_000), "200 parts"),
    "no boundary": (lambda: mail("x" * 3 * MB, "multipart/mixed"), "structure"),
}


@pytest.mark.parametrize("name", JUNK)
def test_junk_is_stored_small_and_its_sender_hears_the_cause(name):
    build, cause = JUNK[name]
    kept = trimmed(build())
    assert len(kept) < 2 * MB
    assert trimmed(kept) == kept
    incoming = read(kept)
    assert cause in incoming.fault
    assert (incoming.sender, incoming.typed()) == ("ann@rig.test", [])


def test_many_large_texts_share_one_limit():
    kept = trimmed(multipart("mixed", *[part(f"> {OLD}" * 1000)] * 100, part("roll")))
    assert len(kept) < 2 * MB
    assert typed(kept) == ["roll"]


def test_a_huge_bounce_is_stored_small_and_still_names_its_mail():
    kept = trimmed(
        multipart(
            "report",
            part("Sorry.\n" * MB),
            part("Action: failed\nStatus: 5.1.1\n", "message/delivery-status"),
            part("Message-ID: <turn.1@rig.test>\n\n" + "A" * 13 * MB, "message/rfc822"),
        )
    )
    assert len(kept) <= 256_000
    assert read(kept).bounce.message_ids == ["turn.1@rig.test"]


def test_a_paragraph_too_long_to_read_shows_that_it_was_cut():
    move, chat = typed(mail("roll\nsay " + "la " * 10_000))
    assert (move, len(chat), chat[-3:]) == ("roll", 10_000, "[…]")


@pytest.mark.parametrize("tag", ["<b>", "<blockquote>", "<p>x"])
def test_the_tags_that_are_read_do_not_grow_with_the_page(tag, monkeypatch):
    taken, take = [], markup._Page._take
    monkeypatch.setattr(markup._Page, "_take", lambda *args: taken.append(1) or take(*args))
    read(mail(tag * (4 * MB // len(tag)), "text/html"))
    assert 1000 < len(taken) < 30_000
