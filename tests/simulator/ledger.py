"""The simulator's own record of what people wrote, meant and were told.

The checks hold the server against this. They read its games, but never ask it what is right.
"""

import json
import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import cached_property
from math import inf

from pbem.match import file
from pbem.text.times import seconds
from tests.simulator.post import GAME_NAME, Letter, Mail

PLAYERS = [f"{name}@rig.test" for name in ("ann", "bob", "cy", "dee", "eve")]
OUTSIDERS = [f"visitor{number}@outside.test" for number in range(6)]
_ADDRESS = re.compile(r"\w+@\w+\.test")


class Breach(Exception):
    """A broken promise. `promise` names it, so that a shorter story can be known for the same."""

    def __init__(self, promise, details):
        super().__init__(f"{promise}: {details}")
        self.promise = promise


class Position:
    """A game as the database holds it."""

    def __init__(self, record):
        self.record, self.data = record, json.loads(record)
        data = self.data
        self.name, self.log, self.seats = data["name"], data["log"], data["seats"]
        self.paused, self.ended = data.get("paused", False), data.get("ended")
        self.to_move = None if self.ended else data["state"]["to_move"]
        self.over = self.to_move is None
        self.addresses = [seat.get("address") for seat in self.seats]
        self.mover = None if self.over else self.addresses[self.to_move - 1]
        self.seed = [data, *data.get("later_seeds", ())][-1]["seed"]
        timing = data["timing"]
        self.policy = timing["on_timeout"]
        if self.policy == "auto":
            self.policy = "forfeit" if len(self.seats) == 2 and all(self.addresses) else "bot"
        self.pile = tuple(data["state"].get("pile", ()))
        self.allowed = None  # The whole time for a turn.
        full = seconds(timing["bank"]) if "bank" in timing else None
        self.banks = [seat.get("bank", full) for seat in self.seats] if full else []
        limits = [] if timing["deadline"] == "none" else [seconds(timing["deadline"])]
        if limits := limits + ([] if self.over else self.banks[self.to_move - 1 : self.to_move]):
            self.allowed = min(limits) + seconds(timing["grace"])

    @cached_property
    def match(self):
        """For players who look for a legal turn."""
        return file.decode(self.record, self.data["ruleset"])[0]

    @property
    def is_abandoned(self):
        """Whether `auto` lets the mover lose on time, at a table that everyone has left."""
        missed = self.seats[self.to_move - 1].get("missed", 0) if self.to_move else 0
        return self.data["timing"]["on_timeout"] == "auto" and missed >= 5 and not self.present

    def seat_of(self, address):
        return self.addresses.index(address) + 1 if address in self.addresses else None

    @property
    def present(self):
        """The addresses of those who play their seats themselves."""
        return [seat["address"] for seat in self.seats if is_present(seat)]


def is_present(seat):
    return not seat.get("bot") and not seat.get("away") and seat.get("resigned") is None


@dataclass
class Turn:
    """The turn now running."""

    began: float
    told: bool = False  # The mover holds a mail about it, or has only themselves to blame.
    had: float = 0  # The time since then in which a reply would have been read.
    call: Mail | None = None  # The latest such mail whose token is live for certain.
    due: list[Letter] = field(default_factory=list)  # Each of these must play it.
    resumed: float = 0  # An earlier mail does not say that the clock runs.
    is_unreachable: bool = False  # Mail about it has failed so that only the GM can go on.
    bounces: int = 0  # Of mail to the mover about it.
    is_waived: bool = False  # The GM has let the clock run, although the mover cannot be told.
    doubted: float = 0  # When a pass read, for certain, that a mail about it was delayed.
    was_late: bool = False  # It has waited for the GM, after the mover was told.
    is_timed_out: bool = False  # The GM has agreed that the time has run out.


@dataclass
class Game:
    position: Position
    turn: Turn
    changed: float
    holders: set = field(default_factory=set)  # Each seat with everyone who has held it.
    spent: dict = field(default_factory=dict)  # When each person's token was last replaced.
    consents: dict = field(default_factory=dict)  # The turn to which each would go back.
    file_state: str = "ours"  # Or "edited", or "damaged".
    needs_gm_since: float | None = None
    held_for_gm: float = 0  # When it last waited for the GM, for a cause that was checked.
    is_file_checked: bool = False
    unseen: float = inf  # The fewest cards that its pile has held, and so at most those not seen.
    trouble: float = 0  # When its file was last not ours.


@dataclass
class Debt:
    """A mail that someone is owed: the answer to a letter, or else news of a game."""

    address: str
    since: float
    letter: Letter | None = None
    game: str | None = None


@dataclass(eq=False)
class Licence:
    """Something that the GM has asked for, and that may therefore happen once."""

    game: str
    command: str
    letter: Letter | None = None  # A mailed command counts only once it is confirmed.

    @property
    def is_valid(self):
        return self.letter is None or self.letter.confirmed


class Ledger:
    def __init__(self, now):
        self.games, self.letters = {}, {}
        self.meant = defaultdict(list)  # For each game, the letters that may change it.
        self.mailboxes = defaultdict(lambda: deque(maxlen=12))
        self.questions = []  # Mails that nobody has answered yet.
        self.debts, self.licences = [], []
        self.owners = {}  # Whom each token was mailed to.
        self.moves = set()  # The old and new address of each whom `replace` may have moved.
        self.published = set()  # Seeds that were mailed.
        self.seeds = {}
        self.backed_up = {}  # For each backup, the log that each game had then.
        self.spent_then = {}  # The same for its `spent`.
        self.kept_beside = set()  # The backups whose restore has kept newer play.
        self.former_holders = defaultdict(set)  # Of games that a restore has removed.
        self.destroyed = set()  # The games whose file was spoiled when a database was lost.
        self.piles = defaultdict(set)  # The orders of cards that each seed has given.
        self.accepted = deque()  # When the provider took each mail of the last day, and for whom.
        self.delivered = set()
        self.stopping = {}  # When each person last wrote "stop" themselves.
        self.dead = set()  # Refused as dead, and not played since. They get only turn mails.
        self.capped = {}  # When each was last warned that answers may be left out.
        self.silenced = {}  # Since when each has known that no more mail will come.
        self.extra_time = defaultdict(float)  # All of each player's vacations and extensions.
        self.gm_heard = {}  # When the GM last heard of a game or address, in any way.
        self.daily = set()  # Who has ever asked for the daily mail.
        self.last_digest = {}  # When each one's was made.
        self.last_mail = {}  # By address and game.
        self.last_read = now  # When a pass last emptied the mailbox.
        self.trouble = now  # When a fault last stood that strikes everyone.
        self.trouble_at = defaultdict(float)  # The same for each address.
        self.delays = []  # Each report that has yet to be read, as its mail and its turn.
        self.delayed = {}  # By address, until when such a report may have been worked.
        self.lost_database, self.restored = False, 0
        self.counts = defaultdict(int)

    def running(self):
        return [game for game in self.games.values() if not game.position.over]

    def calm_since(self, address, game=None):
        return max(self.trouble, self.trouble_at[address], game.trouble if game else 0)

    def note_gm_heard(self, text, now):
        self.gm_heard |= dict.fromkeys([*GAME_NAME.findall(text), *_ADDRESS.findall(text)], now)

    def note_written(self, letter):
        self.letters[letter.id] = letter
        self.counts["mails written"] += 1
        mail, game = letter.answering, self.games.get(letter.game)
        if not letter.genuine or letter.robot:
            return
        if letter.means == "stop":
            self.stopping[letter.sender] = letter.written
            self.silenced[letter.sender] = inf  # Until the notice comes.
        if letter.means and letter.game:
            self.meant[letter.game].append(letter)
        if not (mail and game and mail.to == letter.sender):
            return
        letter.stale = mail.made < game.spent.get(letter.sender, 0)
        if letter.needs_its_token and (self.lost_database or mail.made < self.restored):
            return  # The token may have gone with the database.
        if mail is game.turn.call and letter.sender not in self.stopping:
            self.debts.append(Debt(letter.sender, letter.written, letter, letter.game))
            if letter.plain and not game.position.paused and mail.made > self.restored:
                game.turn.due.append(letter)
