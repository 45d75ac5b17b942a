"""Typing a reply in a position, and what comes of it."""

import html
from functools import cache

from pbem.commands.grammar import read_line
from pbem.mail.read.incoming import read_mail
from pbem.reading import read
from pbem.reading.scene import Scene
from tests.corpus.positions import POSITIONS

SERVER = "judge@example.org"
HEAD = f"From: Ann <ann@example.org>\nTo: {SERVER}\n"
QUOTE = "\n\n> [[pbem]]\n>\n> It is your turn, Ann.\n"


@cache
def scene_at(position):
    return Scene(*POSITIONS[position](), players=("Ann", "Bob"), writer=("Ann", "Ann Smith"))


def reply(text, page=None, subject="Re: [g1] Your turn", is_new=False):
    """A mail with this plain text, and with `page` as its HTML."""
    head = f"{HEAD}Subject: {subject}\n" + ("" if is_new else "In-Reply-To: <1@example.org>\n")
    text += "" if is_new else QUOTE
    body = f"Content-Type: text/plain; charset=utf-8\n\n{text}\n"
    if page is not None:
        rich = f"Content-Type: text/html; charset=utf-8\n\n{page}\n"
        body = f"Content-Type: multipart/alternative; boundary=b\n\n--b\n{body}--b\n{rich}--b--\n"
    return read_mail((head + body).encode(), SERVER)


def divs(text):
    return "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in text.split("\n"))


def reading(text, position="timbuktu", **scene):
    """The reading of a text, or of a mail that `reply` made."""
    if asked := scene.pop("asked", None):
        rules = scene.get("rules") or (position and scene_at(position).rules)
        scene["asked"] = [read_line(asked, rules and type(rules), is_gm=False)]
    mail = reply(text) if isinstance(text, str) else text
    return read(mail, (scene_at(position) if position else Scene())._replace(**scene))


def turn_in(instructions):
    return next((each.text for each in instructions if each.command.is_turn), None)


def outcome(text, position="timbuktu", **scene):
    """A reading in short, such as "forward 3; ask board; yes; miss"."""
    found = reading(text, position, **scene)
    return "; ".join(
        [each.text for each in found.sure]
        + [f"ask {each.text}" for each in found.doubtful]
        + [found.answer] * bool(found.answer)
        + ["miss"] * bool(found.misses)
    )
