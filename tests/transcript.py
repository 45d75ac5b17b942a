"""A club that writes down all that is said to it and by it, as text that two runs share."""

import re
from datetime import UTC, datetime
from hashlib import sha256

from tests.club import JUDGE
from tests.releases import RemoteClub

BOARDS_IN_FULL = 3
WORTH_SHORTENING = 100  # Characters in a paragraph.
BOARD_TITLE = re.compile(r".*: [\w-]+, (at the start|after turn \d+)")


def digest(text):
    return sha256(text.encode()).hexdigest()[:8]


class Transcript(RemoteClub):
    """A repeated paragraph, and each board after the first few, is written as its hash."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.lines, self._mails, self._paragraphs, self._boards = [], set(), set(), 0

    @property
    def text(self):
        return "\n".join(self.lines).replace(str(self.folder), "FOLDER") + "\n"

    def pbem(self, line):
        """A command at the terminal, and the pass after it."""
        self.clock.now += 60
        status, out, err = self.run(line)
        self._write(f"pbem {line}", self._shortened(out))
        if status or err:
            self.lines += [f"exit {status}, and on standard error:", err.rstrip("\n")]
        self.tick()

    def send(self, name, text, to=None, subject="Hello"):
        super().send(name, text, to, subject)
        how = f"replies to {to.subject}" if to else f"writes {subject}"
        self._write(f"{name} {how}", text)

    def tick(self):
        """Mails of one pass are sorted by recipient and game, as their order is no promise."""
        super().tick()
        boxes = sorted(box.name for box in self.maildir(JUDGE).parent.glob("*@*"))
        for box in boxes:
            new = [mail for mail in self.mails(box) if mail.id not in self._mails]
            for mail in sorted(new, key=lambda mail: mail.subject.partition("]")[0]):
                self._mails.add(mail.id)
                files = [part.get_filename() for part in mail.message.walk()]
                parts = ["html"] * bool(mail.part("html")) + list(filter(None, files))
                head = f"to {mail.to}: {mail.subject}" + "".join(f" +{part}" for part in parts)
                self._write(head, self._shortened(mail.text), "---")

    def html(self, mail):
        token = re.search(r"\+(\w+)@", mail.reply_to)[1]
        self._write(f"the HTML of {mail.subject}", mail.part("html").replace(token, "TOKEN"))

    def _write(self, head, body, rule="==="):
        time = datetime.fromtimestamp(self.clock.now, UTC)
        self.lines += ["", f"{rule} {time:%d %b %H:%M} {head}", body.rstrip("\n")]

    def _shortened(self, text):
        written, previous = [], ""
        for paragraph in text.split("\n\n"):
            is_board, previous = bool(BOARD_TITLE.fullmatch(previous)), paragraph
            self._boards += is_board
            if is_board and self._boards > BOARDS_IN_FULL:
                written.append(f"[board {digest(paragraph)}]")
            elif paragraph in self._paragraphs and len(paragraph) > WORTH_SHORTENING:
                written.append(f"[again {digest(paragraph)}] {paragraph.splitlines()[0][:30]}...")
            else:
                written.append(paragraph)
                self._paragraphs.add(paragraph)
        return "\n\n".join(written)
