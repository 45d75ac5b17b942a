"""The everyday words for changing an open game, which also begin turns and remarks."""

import re

_NAME = r"(?![a-z]?\d\d?\b)[\w-]+"  # Of a game, and not of a field such as f7.
_INVITE = re.compile(r"(?i)(?:invite|einladen) (?!(?:me|us|mich|uns)\b)(.+?( to [\w-]+)?)")
# What a line stands for if it answers no running game.
_PHRASES = {
    r"(?:let'?s |just )?(?:start|begin) (?:(?:the )?game(?: now)?|now|anyway)": "begin",
    r"(?:let'?s|just) (?:start|begin)": "begin",
    r"start ([\w-]+)": r"begin \1",
    r"shuffle (?:the )?(?:seats|players|order)": "shuffle",
    r"remove (?!(?:me|us|my|this)\b)(?:the )?(.+)": r"uninvite \1",
}
# What must follow each word if the line answers a running game.
_BESIDE_A_TURN = {
    "add": rf"(?s).*(?:\bbot\b.*|@.*| (?:to|zu) {_NAME})",
    "begin": rf"(?: {_NAME})?",
    "resume": r"(?! (?:play|please|the game)$).*",  # Go has such an order.
    "shuffle": rf"(?: {_NAME})?",
}


def as_hosts_command(text: str, in_a_game: bool, is_gm: bool) -> str | None:
    """The line as its command is written, or else unchanged. None if it only looks like one.

    In a reply to a running game, "add a camel on f7" and "begin with red" are about the turn.
    A GM's `invite` that names no game admits a member.
    """
    line = text.strip().rstrip(".!").replace("\u2019", "'")
    if (found := _INVITE.fullmatch(line)) and (found[2] or not is_gm):
        meant = f"add {found[1]}"  # No turn begins with "invite", so its game may be called g2.
        return meant if found[2] else as_hosts_command(meant, in_a_game, is_gm)
    if in_a_game:
        first = line.partition(" ")[0]
        rest = _BESIDE_A_TURN.get(first.lower().rstrip(":"))
        return None if rest and not re.fullmatch(rest, line[len(first) :], re.I) else text
    for phrase, meant in _PHRASES.items():
        if found := re.fullmatch(phrase, line, re.I):
            return found.expand(meant)
    return text
