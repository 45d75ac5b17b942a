"""Questions that wait for a yes or a no."""

import re
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from pbem.match.record import Words, as_words
from pbem.store.table import Table
from pbem.text.messages import mapped, unpack
from pbem.text.times import DAY

QUESTION_LIFE = 14 * DAY
_IS_ABOUT_A_TURN = "json_extract(CAST(record AS TEXT), '$.turn') IS NOT NULL"
_POSITION = "json_extract(CAST(record AS TEXT), '$.position')"
_PROSE = ("say", "gm", "announce", "broadcast")  # The commands that only pass on words.


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    yes: tuple[str, ...]  # What each answer carries out, as command lines.
    no: tuple[str, ...] = ()
    also_from: str | None = None  # The other address that may give the answer.
    text: Words = ""  # As it was put, so that it can be put again.
    position: str | None = None  # The seat's live token. Its turns lapse when that is replaced.
    thread: str | None = None  # The Message-ID of the mail that raised it.
    relay: str | None = None  # A command that passes on whatever else is typed in reply.
    turn: str | None = None  # The orders that are played if the time runs out while it stands.
    needs_yes: bool = False  # Its `turn` is too doubtful for that. Reminders still repeat it.
    remark: str = ""  # What the answer `send` passes on to the table.
    blocks: tuple[str, ...] = ()  # Hashes of the asker's signature, which a yes makes known.
    group: str = ""  # The questions about several games that one mail puts have this in common.
    is_head: bool = False  # It stands for the others of its group, and carries out nothing itself.


class Asked(msgspec.Struct, frozen=True):
    id: int
    address: str
    game: str | None
    at: float
    question: Question


class Questions(Table):
    def add(self, address: str, game: str | None, now: float, question: Question) -> int:
        added = self._db.execute(
            "INSERT INTO questions (address, game, at, record) VALUES (?, ?, ?, ?)",
            (address, game, now, msgspec.json.encode(question)),
        ).lastrowid
        assert added is not None
        return added

    def _select(self, where: str, *values: object) -> list[Asked]:
        rows = self._db.execute(f"SELECT * FROM questions {where}", values)
        return [
            Asked(number, address, game, at, msgspec.json.decode(record, type=Question))
            for number, address, game, at, record in rows
        ]

    def find(self, number: int | None, now: float = 0) -> Asked | None:
        """The question, or None once it has been answered or is too old at `now`."""
        where = f"WHERE id = ? AND (at >= ? OR {_IS_ABOUT_A_TURN})"
        return next(iter(self._select(where, number, now - QUESTION_LIFE) if number else ()), None)

    def about_turn(self, address: str, position: str | None) -> Asked | None:
        """The latest question with a `turn` for this position. It lasts as long as the position."""
        where = f"WHERE address = ? AND {_POSITION} = ? AND {_IS_ABOUT_A_TURN} ORDER BY id DESC"
        return next(iter(self._select(where, address, position)), None)

    def put_to(self, address: str, now: float) -> list[Asked]:
        """This person's latest open questions, the newest first."""
        where = "WHERE address = ? AND at >= ? ORDER BY id DESC LIMIT 50"
        return self._select(where, address, now - QUESTION_LIFE)

    def in_group(self, head: Asked) -> list[Asked]:
        """The open questions that this one stands for."""
        found = self._select("WHERE address = ? ORDER BY id", head.address)
        return [e for e in found if e.question.group == head.question.group and e.id != head.id]

    def put(self, number: int, question: Question) -> None:
        query = "UPDATE questions SET record = ? WHERE id = ?"
        self._db.execute(query, (msgspec.json.encode(question), number))

    def close(self, number: int) -> None:
        self._db.execute("DELETE FROM questions WHERE id = ?", (number,))

    def close_about(self, game: str, command: str) -> None:
        """Close the questions whose yes could give this command for this game."""
        for asked in self._select(""):
            for words in (re.findall(r"[\w-]+", line.lower()) for line in asked.question.yes):
                is_given = words[:1] == [command] or words[:2] == [game.lower(), command]
                if is_given and game.lower() in (*words, (asked.game or "").lower()):
                    self.close(asked.id)

    def move(self, old: str, new: str) -> None:
        self._db.execute("UPDATE questions SET address = ? WHERE address = ?", (new, old))

    def reword(self, change: Callable[[str], str]) -> None:
        """Take a name out of each question. One whose answer would act on that person is closed."""
        for asked in self._select(""):
            old = asked.question
            acts = [line for line in (*old.yes, *old.no) if line.partition(" ")[0] not in _PROSE]
            if any(change(text) != text for text in (*acts, old.relay or "", old.also_from or "")):
                self.close(asked.id)  # A yes must never stand for something else.
                continue
            yes, no = tuple(map(change, old.yes)), tuple(map(change, old.no))
            text = as_words(mapped(unpack(old.text), change))
            text = "" if old.relay and text != old.text else text  # A message may be their own.
            self.put(asked.id, replace(old, yes=yes, no=no, text=text, remark=change(old.remark)))

    def prune(self, before: float) -> None:
        self._db.execute(
            f"DELETE FROM questions WHERE at < ? AND NOT ({_IS_ABOUT_A_TURN} AND EXISTS (SELECT 1 "
            f"FROM seats WHERE address = questions.address AND token = {_POSITION}))",
            (before,),
        )
