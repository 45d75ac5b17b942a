"""What a phrase does in a sentence.

An order is played at once only if its clause holds nothing but the kinds in `HARMLESS`. Any other
phrase there, and any word that no list has, leads to a question or to no turn.
"""

from enum import StrEnum, auto


class Kind(StrEnum):
    TERM = auto()  # A word of the game, a number or a cell.
    DETAIL = auto()  # A term that says nothing by itself. It becomes a term or unknown.
    GUESS = auto()  # Perhaps a term, mistyped or misheard.
    FILLER = auto()
    SELF = auto()  # The writer is the one who acts.
    WILL = auto()  # The writer says that this is their turn.
    GREETING = auto()
    SIGN_OFF = auto()
    COURTESY = auto()
    APOLOGY = auto()
    SOCIAL = auto()  # A pleasantry meant for the other players.
    COMPLIMENT = auto()  # Harmless before an order, but after one it may be about that order.
    HANDOVER = auto()  # Harmless after an order, but before one it may tell a rival what to do.
    HESITATION = auto()  # Harmless around an order, but inside one it may begin a correction.
    BANTER = auto()
    ASSENT = auto()
    ADDRESSEE = auto()  # A name after a courtesy.
    NAME = auto()
    UNKNOWN = auto()
    BUT = auto()
    REASON = auto()
    HEDGE = auto()
    REQUEST = auto()
    CORRECTION = auto()
    RETRACTION = auto()
    RESERVE = auto()  # Says that an order near it is not to be played.
    QUESTION = auto()
    DENIAL = auto()
    STORY = auto()
    OTHER = auto()  # Someone else is the one who acts.
    PRAISE = auto()
    PLAN = auto()
    CONDITION = auto()
    RIVAL = auto()


TERMS = frozenset({Kind.TERM, Kind.GUESS})
COURTESIES = frozenset({Kind.GREETING, Kind.SIGN_OFF, Kind.COURTESY, Kind.ADDRESSEE})
PLEASANTRIES = COURTESIES | {
    Kind.APOLOGY,
    Kind.SOCIAL,
    Kind.COMPLIMENT,
    Kind.HANDOVER,
    Kind.HESITATION,
    Kind.BANTER,
    Kind.ASSENT,
}
FRAMING = frozenset({Kind.FILLER, Kind.SELF, Kind.WILL})
HARMLESS = PLEASANTRIES | FRAMING | {Kind.TERM}
# These leave no word unexplained, though they call for a question.
ACCOUNTED = HARMLESS | {
    Kind.GUESS,
    Kind.CORRECTION,
    Kind.BUT,
    Kind.HEDGE,
    Kind.REQUEST,
    Kind.REASON,
}
