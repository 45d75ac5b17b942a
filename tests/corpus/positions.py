"""The positions in which the replies of the corpus are written.

Ann, in seat 1, is to move, and Bob is her rival. The Desert boards are
written out, on a map of their own, so that no change to the bot, the dice or the built-in maps can
change what is legal.
"""

from collections.abc import Callable
from pathlib import Path

from pbem.games.desert import Desert
from pbem.rules.api import AnyRules
from pbem.rules.registry import ruleset
from tests.rules.games import lines, new, race

MAP = Path(__file__).with_name("maps") / "mountains.yaml"

OPENING = """
    ## ## ~2 .. .. .. .. ## .. ~1 .. .. .. .. ## ##
    ## .. .. ~1 .. .. ~2 .. .. .. .. .. .. .. ~2 ##
    ~3 .. .. .. .. .. .. .. .. .. .. .. ~2 .. .. ~1
    .. .. () .. .. .. ~3 .. () .. ~1 .. .. () .. ..
    .. .. .. .. .. ~1 .. ~3 .. .. .. .. .. .. .. ~3
    .. ~3 .. .. .. .. .. ## .. .. .. .. .. .. .. ..
    .. .. .. .. .. .. ## ## ## ## .. .. .. .. .. ..
    .. ~1 .. ~1 .. .. .. ~3 ## .. .. ~3 .. .. ~1 ..
    ## .. .. .. .. ~1 .. .. .. ~2 .. .. .. .. .. ##
    ~2 .. ~2 .. .. .. .. .. .. .. .. .. .. ~2 .. ..
    .. ~3 .. () .. ~2 .. .. .. .. .. () .. .. .. ..
    .. .. .. .. .. .. .. .. ~1 .. .. .. .. .. .. ~3
    .. ~1 .. ~2 .. .. .. ~3 .. .. .. ~1 .. ~3 .. ..
"""

MIDGAME = """
    ## ## ~2 .. .. .. .. ## .. ~1 .. .. .. .. ## ##
    ## .. B2 b2 .. .. ~2 .. .. .. .. .. .. .. ~2 ##
    ~3 .. b2 .. .. .. .. .. .. .. .. G1 ~2 .. .. ~1
    .. .. () .. .. .. ~3 .. () .. ~1 g1 .. () .. ..
    .. .. .. .. .. ~1 .. ~3 .. .. .. .. .. y2 .. ~3
    .. ~3 .. .. r1 .. .. ## .. .. .. .. .. .. Y2 ..
    y1 Y1 .. .. R1 .. ## ## ## ## .. .. .. .. .. ..
    .. ~1 .. ~1 r1 .. .. ~3 ## .. .. ~3 .. .. ~1 ..
    ## .. .. .. .. ~1 .. .. .. ~2 .. .. .. .. .. ##
    ~2 G2 ~2 .. .. .. B1 .. .. P1 p1 .. .. r2 .. ..
    .. ~3 g2 () .. ~2 b1 .. .. .. .. () r2 R2 .. ..
    .. P2 p2 .. .. .. .. .. ~1 .. .. .. .. .. .. ~3
    .. ~1 .. ~2 .. .. .. ~3 .. .. .. ~1 .. ~3 .. ..
"""

BAZAAR = """
    ## ## ~2 .. .. .. .. ## .. ~1 .. .. .. .. ## ##
    ## .. .. ~1 .. Y2 y2 .. .. .. .. .. .. .. ~2 ##
    ~x .. .. .. .. .. .. .. .. .. .. G2 g2 .. .. ~g
    .. .. () .. .. .. ~3 .. () .. ~x .. .. () .. P2
    .. .. .. .. .. b2 B2 b2 .. .. .. .. .. .. .. p2
    .. g1 G1 .. .. .. .. ## .. .. .. $3 .. B1 b1 ..
    .. .. .. .. $3 .. ## ## ## ## .. .. .. .. .. ..
    .. r1 R1 ~1 .. .. .. ~g ## .. .. ~x .. .. ~1 ..
    ## .. .. .. .. p1 P1 .. .. r2 .. .. .. .. .. ##
    ~2 .. ~x .. .. .. .. $3 .. R2 .. .. .. ~2 .. ..
    .. ~3 .. () .. ~x .. .. .. .. .. () .. .. .. ..
    .. .. .. .. .. Y1 y1 .. ~1 .. .. .. .. .. .. ~g
    .. ~1 .. ~g .. .. .. ~g .. .. .. ~g .. ~x .. ..
"""


def board(diagram):
    return tuple(line.strip() for line in lines(diagram))


def timbuktu():
    """Ann is on field 3 with 40 camels and every kind of card. Bob is on field 7.

    Legal: forward 1 to 10, back 1 to 3, draw, roll, roll ride, roll stay, and forward 3 ride,
    which takes the road from 6 to 15. Forward 4 kicks Bob.
    """
    game = race(3, 7, camels=40)
    return game.rules, game.state


def timbuktu_later():
    """Ann is on field 35 with 12 camels, a tent and a jeep. Bob is on field 37.

    Legal: forward 1 to 6, back 1 to 10, draw, roll, roll ride, roll stay, and back 2 ride, which
    takes the road from 33 to 44. Forward 2 kicks Bob.
    """
    game = race(35, 37).edit_player(1, camels=12, cards=("tent", "jeep"))
    return game.rules, game.state


def desert_leader():
    """Ann places the first leader of the game.

    Legal: one leader of any colour, on sand that holds no water and touches no palm, such as
    red f7. The palms are on c4, i4, n4, d11 and l11.
    """
    game = new(Desert, map=MAP).edit(board=board(OPENING))
    return game.rules, game.state


def desert():
    """Ann places two camels, and each of her caravans can grow.

    Legal: any two of these, or one of them and a camel that extends it.

    red: d5 d6 d7 d8 e5 e9 f5 f6 f7 f8
    green: k3 k4 k5 l2 l5 m3 m4 m5
    blue: f9 f10 f11 g9 g12 h9 h10 h11
    yellow: a6 a8 b6 b8 c7 c8
    purple: i10 i11 j9 j11 k9 k11 l9 l10
    """
    game = new(Desert, map=MAP).edit(board=board(MIDGAME), camel_turns=10)
    return game.rules, game.state


def desert_bazaar():
    """Every module is on, no djinn is out yet, and Ann holds one extra-camel token.

    Legal: two camels, with or without a third that is marked as in "extra red d8". Each is one of
    these, or extends an earlier one. The bazaars are on e7, h10 and l6.

    red: a8 b7 b9 c7 c9 d7 d8
    green: a6 a7 b5 b7 c5 c7 d5 d6
    blue: m6 m7 n5 n7 o5 o7 p6
    yellow: e12 e13 f11 f13 g11 g13 h11 h12
    purple: e9 e10 f8 f10 g8 g10 h8 h9
    """
    game = new(Desert, map=MAP, modules="all").edit(board=board(BAZAAR), camel_turns=10)
    game = game.edit_player(1, extras=1)
    return game.rules, game.state


def after(name, *turns, **options):
    game = new(ruleset(name), **options).play(*turns)
    return game.rules, game.state


def chess():
    """Ann is White after e4 e5 Nf3 Nc6 Bc4 Nf6 Nc3 Bc5.

    Legal: O-O, Nxe5, Bxf7+, Ng5, Nd5, Nd4, Nh4, Na4, Nb5, Bb5, Bb3, Bd5, Be2, Qe2, Rf1, Rb1, Kf1,
    a3, a4, b3, b4, d3, d4, g3, h3, h4 and a few more.
    """
    return after("chess", "e4", "e5", "Nf3", "Nc6", "Bc4", "Nf6", "Nc3", "Bc5")


def backgammon():
    """Ann has rolled 3 and 1 in the opening position.

    Legal, among others: "8/5 6/5", "24/23 13/10", "13/9", "24/20", "24/21 6/5", "13/10 6/5".
    """
    return after("backgammon")


def checkers():
    """Ann opens. Legal: 9-13, 9-14, 10-14, 10-15, 11-15, 11-16 and 12-16."""
    return after("checkers")


def connect4():
    """Ann opens with red. Legal: a column from 1 to 7."""
    return after("connect4")


def go():
    """Ann opens with black on 9 by 9. Legal: a1 to j9, with no column i, and pass."""
    return after("go", size=9)


def goofspiel():
    """Both bid in secret for the prize 4. Legal: bid 1 to bid 13."""
    return after("goofspiel")


def hearts():
    """Ann, one of four, passes three of 3C 5C 6C KC 2D 4D QD 4S 7S 10S QS 6H KH.

    Legal: any three of them, as in "pass QS KH KC".
    """
    return after("hearts", players=4)


def hex_opening():
    """Ann opens with black on 11 by 11. Legal: a1 to k11."""
    return after("hex")


def othello():
    """Ann opens with black. Legal: c4, d3, e6 and f5."""
    return after("othello")


POSITIONS: dict[str, Callable[[], tuple[AnyRules, object]]] = {
    "timbuktu": timbuktu,
    "timbuktu-later": timbuktu_later,
    "desert-leader": desert_leader,
    "desert": desert,
    "desert-bazaar": desert_bazaar,
    "chess": chess,
    "backgammon": backgammon,
    "checkers": checkers,
    "connect4": connect4,
    "go": go,
    "goofspiel": goofspiel,
    "hearts": hearts,
    "hex": hex_opening,
    "othello": othello,
}
