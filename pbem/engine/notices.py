"""Things to tell people. All the notices for one person about one game make one mail."""

from dataclasses import dataclass
from typing import NamedTuple

from pbem.mail.compose import Attachment
from pbem.match.view import News
from pbem.store.questions import Question


class Look(NamedTuple):
    """The hands that a GM asked to see."""

    seat: int | None
    everything: bool


class Preview(NamedTuple):
    state: object
    news: News


@dataclass(frozen=True)
class Notice:
    address: str
    game: str | None = None  # A game, whose position the mail then shows, or a lobby.
    text: str | None = None
    subject: str | None = None
    question: Question | None = None
    block: str = ""  # It follows the text as it is, in a fixed-width font.
    asked: int | None = None  # An earlier question, which a reply to this can answer too.
    topic: str | None = None  # The subject, unless the game moved on or a notice has a `subject`.
    is_chat: bool = False  # It makes a mail of its own, without the board.
    is_news: bool = False  # It only stands for the game's events, which its reader follows.
    is_answer: bool = False
    answers: str | None = None  # The Message-ID of the mail that it answers.
    send_to: str | None = None  # An address that the person is about to move to.
    holds_clock: bool = False  # The game's clock waits until this has left.
    is_receipt: bool = False  # Its reader's mail played a turn, and there is nothing else to say.
    is_shared: bool = False  # It heads one answer that has all that its reader is told now.
    is_urgent: bool = False  # It never waits for a digest.
    for_digest: str | None = None  # Its wording in a digest. With one, even a question can wait.
    author: str | None = None  # The address of whoever wrote its words, for erasing them.
    look: Look | None = None
    preview: Preview | None = None
    attachment: Attachment | None = None
    passed_on: tuple[Attachment, ...] = ()  # The files that came with a person's message.
