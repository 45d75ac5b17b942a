"""Checking a report as an umpire wrote it, so that no part of it can reach the wrong reader."""

import base64
import mimetypes
import re
import sys
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pbem.commands.command import Instruction
from pbem.commands.context import Context
from pbem.errors import BadInput
from pbem.mail.compose import Attachment
from pbem.mail.read.files import MOST_FILES, MOST_MEGABYTES
from pbem.match.match import Match
from pbem.rules import Illegal
from pbem.rules.reports import (
    HEADING,
    ROLL,
    Readers,
    Section,
    Throw,
    result_of,
    seats_in_words,
    sections,
)
from pbem.rules.umpired import LONGEST_TEXT
from pbem.text.decoding import decoded
from pbem.text.messages import joined, msg
from pbem.text.names import folded
from pbem.text.spelling import not_one_of
from pbem.text.yaml_read import read_bytes

_WORDS: dict[str, Readers] = {
    "all": "all",
    "alle": "all",
    "result": "result",
    "ergebnis": "result",
    "nobody": "nobody",
    "niemand": "nobody",
}
_ATTACH = re.compile(r"(?i)\{ *(?:attach|anhang)\b([^{}\n]*+)\}")
_BROKEN_BRACE = re.compile(r"(?i)\{ *(?:roll|würfel|attach|anhang)\b[^{}\n]*+(?!\})")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FOR = "(?:only |nur )?(?:for|für|to|an)"
_MOST_ROLLS = 500
_MOST_FOR_A_READER = 5_000_000  # Bytes of files.


class Draft(NamedTuple):
    sections: list[Section]
    files: list[tuple[Section, Attachment]]

    @property
    def text(self) -> str:
        """The report as the log has it, with the SHA-256 of each file."""
        sums = dict.fromkeys(f"{sha256(f.data).hexdigest()}  {f.filename}" for _, f in self.files)
        noted = [Section("nobody", "\n".join(sums))] if sums else []
        return "\n\n".join(section.written() for section in (*self.sections, *noted))

    def files_for(self, seats: Sequence[int]) -> tuple[Attachment, ...]:
        return tuple(dict.fromkeys(file for part, file in self.files if part.is_for(seats)))


def load_text(name: str) -> str:
    data = sys.stdin.buffer.read() if name == "-" else read_bytes(Path(name))
    if (text := decoded(data)) is None or "\0" in text:
        raise BadInput(f"{name}: this is not text. Save it as plain text in UTF-8.")
    return "\n".join(text.splitlines())


def load_file(name: str) -> str:
    return _enclosed(Path(name).name, read_bytes(Path(name)))


def _enclosed(name: str, data: bytes | None) -> str:
    """A file as an argument, which a question can store. Without data, it could not be taken."""
    return name if data is None else f"{name}/{base64.b64encode(data).decode()}"


def with_enclosures(ctx: Context, report: Instruction) -> Instruction:
    """A mail's report with that mail's files, and with the turn that it is to follow."""
    own = (file for file in ctx.files() if file.kind != "message/rfc822")  # That is a quote.
    files = [_enclosed(file.name, None if file.left_out else file.data) for file in own]
    game = ctx.tx.store.games.find(report.game or "")
    more = {"attach": files, "turn": str(game.turn if game else 0)}
    return report._replace(arguments={**report.arguments, **more})


def read_draft(match: Match, text: str, enclosed: Sequence[str]) -> Draft:
    """Raises a `Refusal` that names the first fault."""
    if len(text) > LONGEST_TEXT:
        raise Illegal(msg("A report can have {n} characters.", n=f"{LONGEST_TEXT:,}"))
    text = _CONTROLS.sub("", text)
    for line in text.split("\n"):
        _check_line(match, line)
    parts = sections(text, partial(_readers, match))
    if not any(part.text for part in parts if part.readers != "nobody"):
        raise Illegal(msg('The report is empty. Write it below a heading, such as "== all ==".'))
    if len([Throw.read(roll) for roll in ROLL.findall(text)]) > _MOST_ROLLS:
        raise Illegal(msg("A report can have {n} rolls.", n=_MOST_ROLLS))
    if sum(part.readers == "result" for part in parts) > 1:
        raise Illegal(msg("A report can have one result."))
    parts = [_result(match, part) if part.readers == "result" else part for part in parts]
    draft = _with_files(parts, enclosed)
    if any(
        sum(len(f.data) for f in draft.files_for([n])) > _MOST_FOR_A_READER for n in match.seats
    ):
        raise Illegal(msg("One player's files can have {n} MB.", n=_MOST_FOR_A_READER // 10**6))
    return draft


def _readers(match: Match, heading: str) -> Readers:
    """Who a heading names. Only whole names count, since a guess could be the wrong person."""
    key, names = folded(heading.rstrip(":")), match.names
    seats = [n for n, name in names.items() if key in (folded(name), f"seat {n}")]
    if len(seats) + (key in _WORDS) > 1:
        raise Illegal(
            msg(
                '"{text}" can mean two things here. Write "seat 2" for the player in seat 2.',
                text=heading,
            )
        )
    if seats or key in _WORDS:
        return _WORDS.get(key) or tuple(seats)
    several = [_readers(match, each.strip()) for each in heading.split(",") if "," in heading]
    if several and all(isinstance(each, tuple) for each in several):
        return tuple(sorted({seat for each in several for seat in each if isinstance(seat, int)}))
    raise Illegal(not_one_of("player", heading, ["all", *names.values(), "result", "nobody"]))


def _check_line(match: Match, line: str) -> None:
    """Refuse what may be a mistyped heading, below which a private part would join another."""
    if broken := _BROKEN_BRACE.search(line):
        raise Illegal(msg('"{text}" lacks its closing brace.', text=broken[0][:60]))
    if HEADING.fullmatch(line[:2500]) and len(line) < 2500:
        return
    inner = [*re.findall(r"(?<==)[^=]{1,200}(?==)", line)] if "==" in line else []
    inner += re.findall(r"== ?([^=]{1,200})$", line[-250:])
    if len(line) < 250 and re.search(r"^\W*(?:[=#[]|--|[—–])|(?:=|--|[—–])\W*$", line):
        inner.append(re.sub(rf"(?i)^[\W_]+(?:{_FOR} )?|[\W_]+$", "", line))
    is_half = re.match(r"\s*+(?:={2,}+ *+\w|= *+[^\W\d]{3}[\w ,]*+=\s*$)", line)
    if is_half or any(_is_heading(match, text) for text in inner):
        raise Illegal(
            msg(
                '"{text}" looks like a heading, but is none. A heading has a line to itself, as '
                'in "== {name} ==".',
                text=line.strip()[:60],
                name=match.names[1],
            )
        )


def _is_heading(match: Match, text: str) -> bool:
    try:
        return bool(_readers(match, text.strip()))
    except Illegal:
        return False


def _result(match: Match, part: Section) -> Section:
    """The result with the seats' numbers in place of names."""
    result = result_of(part.text, len(match.seats), partial(_readers, match))
    gone = {n for n, seat in match.seats.items() if seat.comes_last}
    worst = max(place for n, place in enumerate(result.places, 1) if n not in gone)
    if ahead := [match.names[n] for n in sorted(gone) if result.places[n - 1] < max(2, worst)]:
        raise Illegal(msg("Whoever has resigned comes last. Leave out: {names}.", names=ahead))
    ranks = (
        [n for n in match.seats if result.places[n - 1] == p] for p in sorted({*result.places})
    )
    return part._replace(
        text="\n".join(["draw"] * (result.kind == "draw") + [*map(seats_in_words, ranks)])
    )


def _with_files(parts: Sequence[Section], enclosed: Sequence[str]) -> Draft:
    """Give each file to the readers of the sections that name it. There must be some."""
    files = {each.partition("/")[0].casefold(): each for each in enclosed}
    if len(files) < len(enclosed):
        raise Illegal(msg("Two files have the same name, so it is unclear which is meant."))
    placed, named = list[tuple[Section, Attachment]](), set[str]()

    def place(part: Section, found: re.Match[str]) -> str:
        key = found[1].strip().casefold() or (next(iter(files)) if len(files) == 1 else "")
        if not key and files:
            raise Illegal(
                msg("The report has several files, so it must name the one that it means.")
            )
        if key not in files:
            names = [each.partition("/")[0] for each in enclosed]
            raise Illegal(
                joined([found[0], not_one_of("attachment", found[1].strip(), names)], ": ")
            )
        named.add(key)
        if part.readers != "nobody":
            placed.append((part, _attachment(files[key])))
        return f"[{files[key].partition('/')[0]}]"

    parts = [part._replace(text=_ATTACH.sub(partial(place, part), part.text)) for part in parts]
    if unnamed := [each.partition("/")[0] for key, each in files.items() if key not in named]:
        raise Illegal(
            msg(
                'It is unclear who is to get {files}. Write "{form}" below the heading of its '
                'readers, or below "== nobody ==".',
                files=unnamed,
                form=f"{{attach {unnamed[0]}}}",
            )
        )
    return Draft(parts, placed)


def _attachment(enclosed: str) -> Attachment:
    name, has_data, data = enclosed.partition("/")
    if not has_data:
        raise Illegal(
            msg(
                "{name} cannot be passed on. A mail can bring {n} pictures, PDF or text files, of "
                "{size} MB in all.",
                name=name,
                n=MOST_FILES,
                size=MOST_MEGABYTES,
            )
        )
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Attachment(name, kind, base64.b64decode(data))
