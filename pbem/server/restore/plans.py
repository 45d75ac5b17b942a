"""What is to become of each game, by comparing the backup with the server as it is."""

from collections.abc import Collection
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

import msgspec

from pbem.engine.edits import read_game
from pbem.errors import Refusal
from pbem.match import file
from pbem.match.match import Match
from pbem.store.games import Listing
from pbem.store.store import Store


class Treatment(Enum):
    UNCHANGED = auto()
    KEPT = auto()  # The newer game goes on.
    SET_BACK = auto()  # The backup's game replaces another.
    RECOVERED = auto()  # Only the backup has it, so nobody knows how far it had gone.
    REMOVED = auto()  # It began after the backup.
    LEFT = auto()  # Its file cannot be read, and the backup lacks it.


class Plan(NamedTuple):
    name: str
    treatment: Treatment
    saved: Match | None = None  # As the backup has it, if its ruleset can load it.
    present: Match | None = None
    is_tracked: bool = False  # The live database has `present`, and so its tokens.

    @property
    def is_rewritten(self) -> bool:
        """Whether the restored game differs from the backup's, if only by a notice or a seed."""
        if self.treatment in (Treatment.UNCHANGED, Treatment.RECOVERED):
            stays = self.treatment is Treatment.UNCHANGED and self.is_tracked
            return not (stays or (self.saved and self.saved.over))
        return self.treatment in (Treatment.KEPT, Treatment.SET_BACK)


def decide(
    live: Store,
    backup: Store,
    keep_newer: bool | None,
    kept_before: Collection[str],
    archived: Collection[str],
) -> list[Plan]:
    """Plan each game's treatment.

    Unless `keep_newer` says otherwise, play is kept that the live database has lost.
    """
    known = live.games.names()
    # Beside an empty database, any game file that the backup did not see is a game begun since.
    strays = [] if known else [name for name in live.files.stems() if name not in archived]
    ours = {*backup.games.names(), *known, *live.roster.orphans()}
    wishes = dict.fromkeys(kept_before if keep_newer is None else (), True)
    names = sorted(ours.union(strays))
    plans = (_plan(live, backup, name, wishes.get(name, keep_newer)) for name in names)
    return [plan for plan in plans if plan.name in ours or plan.present]


def undone_by(plans: list[Plan]) -> set[str]:
    """The names, in lower case, of the games that lose all that came after the backup."""
    return {
        plan.name.lower()
        for plan in plans
        if plan.treatment in (Treatment.SET_BACK, Treatment.REMOVED)
    }


def _plan(live: Store, backup: Store, name: str, keep_newer: bool | None) -> Plan:
    text = _text(backup, name)
    if text is not None and text == _text(live, name) and not live.files.changed_outside(name):
        return Plan(name, Treatment.UNCHANGED, is_tracked=True)
    saved, (present, is_tracked) = _committed(backup, name), _present(live, name)
    keeps = not is_tracked if keep_newer is None else keep_newer
    if text is None:
        if present and keeps and not backup.games.find(name):
            treatment = Treatment.KEPT
        else:
            treatment = Treatment.REMOVED if present or _listing(live, name) else Treatment.LEFT
    elif not (saved and present):
        if text == _text(live, name):
            return Plan(name, Treatment.UNCHANGED, is_tracked=True)
        treatment = Treatment.RECOVERED
    elif saved.game == present.game:
        treatment = Treatment.UNCHANGED
    else:
        is_newer = _is_later(present, saved) or (keep_newer and _has_forked(present, saved))
        treatment = Treatment.KEPT if keeps and is_newer else Treatment.SET_BACK
    return Plan(name, treatment, saved, present, is_tracked)


def _is_later(match: Match, other: Match) -> bool:
    return match.game.seed == other.game.seed and match.game.revision > other.game.revision


def _has_forked(match: Match, other: Match) -> bool:
    """Whether this is the same game, with turns that the other lacks."""
    return match.game.seed == other.game.seed and match.game.log != other.game.log[: match.turn]


def _listing(store: Store, name: str) -> Listing | None:
    """A name in another case is another game, with a file of its own."""
    found = store.games.find(name)
    return found if found and found.name == name else None


def _text(store: Store, name: str) -> str | None:
    return store.files.committed(name).text if _listing(store, name) else None


def _committed(store: Store, name: str) -> Match | None:
    with suppress(Refusal, msgspec.ValidationError):
        if listing := _listing(store, name):
            return file.decode(store.files.committed(name).record, listing.ruleset)[0]
    return None


def _present(live: Store, name: str) -> tuple[Match | None, bool]:
    """The game at its latest, and whether that is the database's rather than the file's."""
    committed = _committed(live, name)
    if not committed or live.files.changed_outside(name):
        with suppress(Refusal):
            written = read_game(live.files.path(name))
            if not committed or _is_later(written, committed):
                return written, False
    return committed, committed is not None
