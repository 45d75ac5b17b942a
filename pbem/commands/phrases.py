"""The everyday words for changing an open game, which also begin turns and remarks."""

import re

_START = re.compile(r"(?i)(?:start|begin) (?:(?:the )?game(?: now)?|now|anyway)[.!]*")
_START_NAMED = re.compile(r"(?i)start ([\w-]+)[.!]*")
_SHUFFLE = re.compile(r"(?i)shuffle (?:the )?(?:seats|players|order)[.!]*")
_INVITE = re.compile(r"(?i)(invite|einladen) (?!(?:me|us|mich|uns)\b)(.+)")
_TO_A_GAME = r" (?:to|zu) (?![a-z]?\d\d?\b)[\w-]+\.?$"  # And not to a field such as f7.
_HOSTS_WORD = re.compile(r"(?i)(add|begin|shuffle)\b:?(.*)")
_A_GUEST = re.compile(rf"(?i)\bbot\b|@|{_TO_A_GAME}")
_A_GAME = re.compile(r"(?i)(?: (?![a-z]?\d\d?\b)[\w-]+)?[.!]*")


def as_hosts_command(text: str, in_a_game: bool, is_gm: bool) -> str | None:
    """The line as its command is written, or else unchanged. None if it only looks like one.

    In a reply to a running game, "add a camel on f7" and "begin with red" are about the turn.
    A GM's plain `invite` admits a member.
    """
    line = text.strip()
    if (found := _INVITE.fullmatch(line)) and (not is_gm or re.search(_TO_A_GAME, line)):
        return f"add {found[2]}"
    if _SHUFFLE.fullmatch(line) or _START.fullmatch(line):
        return None if in_a_game else "shuffle" if _SHUFFLE.fullmatch(line) else "begin"
    if not in_a_game and (found := _START_NAMED.fullmatch(line)):
        return f"begin {found[1]}"
    if in_a_game and (found := _HOSTS_WORD.fullmatch(line)):
        fits = _A_GUEST.search if found[1].lower() == "add" else _A_GAME.fullmatch
        return text if fits(found[2]) else None
    return text
