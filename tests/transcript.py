"""A club that writes down what is said to it and by it, as text that two runs share."""

import re
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import pairwise

from tests.club import JUDGE
from tests.releases import RemoteClub

LEFT_OUT = "[...]"
BOARD_TITLE = re.compile(r".*: [\w-]+, (at the start|after turn \d+)")
# A mail's first line, which repeats what follows, and the paragraphs that show the position.
FRAME = re.compile(
    r"\[\[pbem]]|HOW TO REPLY|THE AIM|YOUR HAND|YOUR CHOICES|ON THE TABLE|FINAL HAND"
)
EXCERPT_LINES = 14
# What differs between mails of one kind: quotations, addresses, numbers, dates, names and pieces.
PARTICULARS = re.compile(
    r'"[^"]*"|\S*[\d@]\S*|\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun|Mar|Apr|Anna?|Bo[bt]|Cy|Di|Eve|Zed|Gm'
    r"|dunes|trek|sprint|duel|red|green|blue|yellow|purple"
    r"|tent|helmet|machete|jeep|canoe|snake|sun|oasis|road|river)\b"
)


def phrases(text):
    """The pairs of neighbouring words in each sentence, without the particulars."""
    sentences = re.split(r"[.:?]\s", PARTICULARS.sub(" ", text).lower())
    return {pair for each in sentences for pair in pairwise(["", *re.findall(r"\w+", each)])}


class Transcript(RemoteClub):
    """Only what differs in kind is written, so that a person can review all of it.

    A paragraph is written if it has a phrase that no earlier one had, and a mail if one of its
    paragraphs is. What was typed is written if something that follows from it is.
    With `is_brief`, positions are left out and long texts are cut short.
    """

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.lines, self._mails, self._phrases = [], set(), set()
        self._cause = []  # What was typed for this pass, until it is written.
        self._unwritten = []  # The same of the pass before, which a yes or no refers to.
        self.is_brief = self._is_skipping = self._has_a_board = False

    @contextmanager
    def skipping(self):
        """Write nothing of what happens meanwhile."""
        self._is_skipping = True
        yield
        self._is_skipping = False
        self.lines += ["", LEFT_OUT]

    @property
    def text(self):
        return "\n".join(self.lines).replace(str(self.folder), "FOLDER") + "\n"

    def pbem(self, line):
        """A command at the terminal, and the pass after it."""
        self.clock.now += 60
        status, out, err = self.run(line)
        self._cause = ["", self._head("===", f"pbem {line}")]
        if said := self._news_in(out):
            self._write(said)
        if said := self._news_in(err):
            self._write(f"exit {status}, and on standard error: {said}")
        self.tick()

    def send(self, name, text, to=None, subject="Hello"):
        super().send(name, text, to, subject)
        how = f"replies to {to.subject}" if to else f"writes {subject}"
        question = self._unwritten if text in ("yes", "no") else []
        self._cause = [*question, "", self._head("===", f"{name} {how}"), text]

    def tick(self):
        """Mails of one pass are sorted by recipient and game, as their order is no promise."""
        super().tick()
        boxes = sorted(box.name for box in self.maildir(JUDGE).parent.glob("*@*"))
        for box in boxes:
            new = [mail for mail in self.mails(box) if mail.id not in self._mails]
            for mail in sorted(new, key=lambda mail: mail.subject.partition("]")[0]):
                self._mails.add(mail.id)
                if said := self._news_in(mail.text):
                    files = [part.get_filename() for part in mail.message.walk()]
                    parts = ["html"] * bool(mail.part("html")) + list(filter(None, files))
                    head = f"to {mail.to}: {mail.subject}" + "".join(f" +{part}" for part in parts)
                    self._write(self._head("---", head), said)
        self._unwritten, self._cause = self._cause[-3:], []

    def html(self, mail):
        token = re.search(r"\+(\w+)@", mail.reply_to)[1]
        page = re.sub(r"(?s)(<pre[^>]*>).*?</pre>", rf"\1{LEFT_OUT}</pre>", mail.part("html"))
        head = self._head("===", f"the HTML of {mail.subject}")
        self._write("", head, page.replace(token, "TOKEN").rstrip("\n"))

    def _head(self, rule, text):
        return f"{rule} {datetime.fromtimestamp(self.clock.now, UTC):%d %b %H:%M} {text}"

    def _write(self, *lines):
        self.lines += [*self._cause, *lines]
        self._cause = []

    def _news_in(self, text):
        """The paragraphs that are to be written, without the blank lines between them."""
        if self._is_skipping:
            return ""
        paragraphs = text.replace(str(self.folder), "FOLDER").rstrip("\n").split("\n\n")
        pairs = pairwise(["", *paragraphs])
        kept = (each for previous, each in pairs if self._is_new(each, previous))
        lines = "\n".join(map(self._without_old_news, kept)).splitlines()
        if self.is_brief and len(lines) > EXCERPT_LINES:
            lines[EXCERPT_LINES:] = [LEFT_OUT]
        return "\n".join(lines)

    def _without_old_news(self, paragraph):
        title, *lines = paragraph.split("\n")
        if self.is_brief and title == "WHAT HAPPENED":
            written = set(self.text.splitlines())
            return "\n".join([title, *(line for line in lines if line not in written)])
        return paragraph

    def _is_new(self, paragraph, previous):
        is_board = bool(BOARD_TITLE.fullmatch(previous))
        if self.is_brief and (is_board or any(r.match(paragraph) for r in (FRAME, BOARD_TITLE))):
            return False
        if is_board:
            is_first, self._has_a_board = not self._has_a_board, True
            return is_first
        fresh = phrases(paragraph) - self._phrases
        self._phrases |= fresh
        return bool(fresh)
