"""Desert's nouns as messages. A colour must agree with its noun, so each pair is one phrase."""

from pbem.games.desert.state import Colour, Djinn, Nomad
from pbem.rules import Message, msg, translated

Phrases = dict[Colour, Message]

COLOUR: Phrases = {
    "red": msg("red"),
    "green": msg("green"),
    "blue": msg("blue"),
    "yellow": msg("yellow"),
    "purple": msg("purple"),
}
CAMEL: Phrases = {
    "red": msg("red camel"),
    "green": msg("green camel"),
    "blue": msg("blue camel"),
    "yellow": msg("yellow camel"),
    "purple": msg("purple camel"),
}
CARAVAN: Phrases = {
    "red": msg("red caravan"),
    "green": msg("green caravan"),
    "blue": msg("blue caravan"),
    "yellow": msg("yellow caravan"),
    "purple": msg("purple caravan"),
}
LEADER: Phrases = {
    "red": msg("red leader"),
    "green": msg("green leader"),
    "blue": msg("blue leader"),
    "yellow": msg("yellow leader"),
    "purple": msg("purple leader"),
}
LAST_CAMEL: Phrases = {
    "red": msg("That was the last red camel."),
    "green": msg("That was the last green camel."),
    "blue": msg("That was the last blue camel."),
    "yellow": msg("That was the last yellow camel."),
    "purple": msg("That was the last purple camel."),
}
RAN_OUT: Phrases = {
    "red": msg("The red camels ran out, which ended the game."),
    "green": msg("The green camels ran out, which ended the game."),
    "blue": msg("The blue camels ran out, which ended the game."),
    "yellow": msg("The yellow camels ran out, which ended the game."),
    "purple": msg("The purple camels ran out, which ended the game."),
}
DJINN: dict[Djinn, Message] = {
    "red": msg("place at least one red camel"),
    "green": msg("place at least one green camel"),
    "blue": msg("place at least one blue camel"),
    "yellow": msg("place at least one yellow camel"),
    "purple": msg("place at least one purple camel"),
    "no red": msg("place no red camel"),
    "no green": msg("place no green camel"),
    "no blue": msg("place no blue camel"),
    "no yellow": msg("place no yellow camel"),
    "no purple": msg("place no purple camel"),
    "three": msg("place three camels"),
    "one": msg("place one camel"),
}
NOMAD: dict[Nomad, Message] = {
    "oases": msg("oases"),
    "river": msg("river"),
    "mountain": msg("mountain"),
    "rim": msg("rim"),
    "palms": msg("palms"),
    "water": msg("water"),
    "area": msg("area"),
    "enclosures": msg("enclosures"),
    "long": msg("long"),
    "even": msg("even"),
}
GOAL: dict[Nomad, Message] = {
    "oases": msg("most oases scored"),
    "river": msg("most camels beside the river"),
    "mountain": msg("most camels beside the central range"),
    "rim": msg("most camels on the rim"),
    "palms": msg("most camels beside palms"),
    "water": msg("most water tokens"),
    "area": msg("most enclosed hexes"),
    "enclosures": msg("most enclosures"),
    "long": msg("largest single caravan"),
    "even": msg("largest smallest caravan"),
}
VILLAGES = (msg("north"), msg("west"), msg("east"), msg("southwest"))  # Of our own maps.
# By its English, each colour, village and source of points that a table or a hand holds as text.
TERMS = {
    str(term): term
    for term in (
        *COLOUR.values(),
        *VILLAGES,
        msg("water"),
        msg("oases"),
        msg("river"),
        msg("bazaars"),
        msg("enclosed hexes"),
        msg("trade goods"),
        *(msg("largest {caravan}", caravan=caravan) for caravan in CARAVAN.values()),
        *(msg("{name} nomad", name=name) for name in NOMAD.values()),
    )
}


def initials() -> dict[str, str]:
    """What stands for each colour in the reader's picture."""
    return dict(zip("rgbyp", translated(msg("R G B Y P")).split(), strict=False))


def letters() -> dict[int, int]:
    """What becomes of each colour's letter on the reader's text board."""
    theirs = "".join(translated(msg("r g b y p")).split())
    return str.maketrans("rgbypRGBYP", theirs + theirs.upper()) if len(theirs) == 5 else {}
