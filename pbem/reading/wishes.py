"""Commands that are asked for in other words, such as "I give up"."""

import re
from functools import cache

from pbem.commands.command import Instruction
from pbem.commands.grammar import read_command
from pbem.reading.kinds import Kind
from pbem.reading.lexicon import Lexicon
from pbem.reading.words import word_set

_MAILS = "mail/mails/email/emails/messages/nachrichten"
_WISHES = {
    "resign": """resign/concede/surrender/forfeit/quit from? this? game?, give up this? game?,
        gebe/geb auf, aufgeben""",
    "offer draw": """and/with? offer/offering/propose/suggest draw, how draw, call it? draw,
        agree on? draw, remis anbieten?, und? biete/anbieten remis an?,
        accept your? draw offer?, draw accepted/agreed, remis angenommen/annehmen,
        nehme dein? remis an""",
    "undo": """undo that/it/this?, undo last? move/turn, take back last? move/turn,
        take that/it back, take last? move/turn back, letzten? zug? zurücknehmen,
        letzten? zug? rückgängig machen?""",
    "board": "board/position/map, brett/spielbrett/spielstand",
    "rules": "rules, regeln/spielregeln",
    "history": "history, moves so far",
    "help": """help, commands, how do play, how does this/it work, what do do/type, hilfe,
        befehle, wie geht/funktioniert""",
    "rematch": "rematch, play again, another game, noch partie",
    "stop": f"""stop sending/mailing/emailing/writing, stop these/all? {_MAILS}, unsubscribe,
        remove/take from/off this/your? mailing? list, don't/not any? more? these/your? {_MAILS},
        do not any? more? these/your? {_MAILS}, no more {_MAILS}, keine weiteren? {_MAILS},
        melde mich ab""",
}
# What turns a command into a wish, and is left out before the look-up.
_WISHING = word_set(
    """i id ill would will like want need to can could may you we let me us hereby please pls plz
    thanks sorry oops ok okay hi hello the a my some current again send resend show see get give
    have whats is are wheres about ich möchte kann darf brauche bitte danke mir mal nochmal schick
    schicke zeig zeige sende sind lauten das die den eine meinen"""
)
_TO_JOIN = re.compile(
    r"(?:(?:i'?d|i would) (?:like|love) to|i want to|i'?ll|please|can i) (?:join|enter|sign up for)"
    r" (?:the )?(?!(?:us|you|in|too|club|game|tournament)\b)([\w-]+)(?: tournament| game)?"
    r"(?:,? (?:please|thanks))?\??"
)
_KEPT = re.compile(r"\b(give) up\b|\bplay (again)\b")
_ASKING = ("what", "where", "how", "wie")
_MOST_CLAUSES, _LONGEST = 12, 80


@cache
def _lexicon() -> Lexicon:
    lexicon = Lexicon()
    for name, listed in _WISHES.items():
        lexicon.add(listed, Kind.TERM, name)
    return lexicon


def wished_for(plain: str) -> Instruction | None:
    """The command that a clause of the passage asks for."""
    if joins := _TO_JOIN.fullmatch(plain[:_LONGEST]):
        return read_command(f"join {joins[1]}", None, is_gm=False)
    for clause in re.split(
        r"[.,!?;]| - ", plain.replace("'", "").replace("e-mail", "email"), maxsplit=_MOST_CLAUSES
    ):
        kept = {one or other for one, other in _KEPT.findall(clause[:_LONGEST])}
        said = [word for word in clause[:_LONGEST].split() if word not in _WISHING or word in kept]
        for start in range(min(len(said), 1 + bool(said and said[0] in _ASKING))):
            entry, size = _lexicon().match(said, start)
            # Whatever follows "stop sending" only says what.
            if entry and (start + size == len(said) or entry.term == "stop"):
                return read_command(entry.term, None, is_gm=False)
    return None
