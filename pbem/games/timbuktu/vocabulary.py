"""Timbuktu's orders as people say them. Words in other languages are in `pbem/locale`."""

import re
from collections.abc import Iterator, Sequence

from pbem.games.timbuktu import moves
from pbem.games.timbuktu.orders import parse
from pbem.games.timbuktu.state import LONGEST_MOVE, ROUTES, Card, Hand
from pbem.games.timbuktu.table import Table
from pbem.rules import Meaning, Vocabulary

_KINDS = ("snake", "sun", "oasis", "road", "river", "mask", "start")
_PRICE = re.compile(r"(?:pay )?(?<!\d)(\d+) camels|pay (\d+)")
_TARGET = re.compile(r"(?:to )?field (\d+)(?! field)|to (\d+)(?! field)")
_ON = re.compile(rf"(?:({'|'.join(_KINDS)}) on (?=\d|field)|\bon )")
_ORIGIN = re.compile(r"from (?:field )?(\d+)")
_IDLE = frozenset({"to", "field", "pay", "camels", "spend"})


def _meanings(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    """The turns that the terms may be. Vehicle and way count where a track leaves a choice."""
    terms = " ".join(terms).split()
    plain = [term for term in terms if term not in ROUTES.values()]
    if not (table and hand and table.track.has_junctions and "ride" in terms):
        yield from _turns(plain, table, hand)
        return
    first = plain.index("ride")
    before, after = plain[:first], plain[first:]
    ways = set()
    if table.asked or any(term.isdigit() or term == "roll" for term in before):
        ways = {"forward", "back"} & set(plain if table.asked else after)
        plain = (
            [term for term in plain if term not in ways]
            if table.asked
            else before + [term for term in after if term not in ways]
        )
    cards = {card for card in ROUTES.values() if card in terms}
    cards |= {ROUTES[kind] for kind in ROUTES if kind in after}
    stops = {int(term) for term in (plain if table.asked else after) if term.isdigit()}
    for meaning in _turns(plain, table, hand):
        yield from _with_ride(meaning, table, hand, cards, ways, stops)


def _with_ride(
    meaning: Meaning, table: Table, hand: Hand, cards: set[Card], ways: set[str], stops: set[int]
) -> Iterator[Meaning]:
    """The meaning with each ride that the vehicles, ways and stops which were named allow."""
    [order] = parse(meaning.turn) if meaning.turn.endswith("ride") else [None]
    if order is None or not 0 <= (field := moves.target(hand, order)) <= table.track.mask:
        yield meaning
        return
    orders = [order._replace(card=card) for card in sorted(cards)] or [order]
    if named := [f"to {stop}" for stop in sorted(stops - {field})] or sorted(ways):
        orders = [each._replace(way=way) for each in orders for way in named]
    for each in orders:
        is_guess = meaning.is_guess or len(orders) > 1
        legs = [] if order.verb == "roll" else moves.legs_meant(table, hand, each)
        for leg in legs:
            yield Meaning(str(moves.with_ride(table, hand, order, leg)), is_guess or len(legs) > 1)
        if not legs:
            yield Meaning(str(each), is_guess)


def _turns(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    terms = _ON.sub(lambda on: f"{on[1]} to " if on[1] else "", " ".join(terms) + " ").split()
    said = set(terms)
    then = "stay" if "stay" in said else "ride" if "ride" in said else ""
    # Riding comes last in a turn. Whoever names it first, or beside staying, may mean otherwise.
    moved = [i for i, term in enumerate(terms) if term.isdigit() or term == "roll"]
    is_odd = {"ride", "stay"} <= said or bool(then and moved and terms.index(then) < moved[0])
    text = " ".join(terms)
    has_distance = any(term.isdigit() for term in _PRICE.sub("", text).split())
    takes_card = "draw" in said or (
        "card" in said and not said & {"ride", "spend"} and not (has_distance and then)
    )
    if "roll" in said:
        is_plain = not (is_odd or has_distance or takes_card or said & {"back", *_KINDS})
        yield Meaning(f"roll {then}".strip(), not is_plain or ("if" in said and not then))
    if takes_card:
        yield Meaning(
            "draw", not said <= {"draw", "card", "pull", "stay", "to"} or said == {"card"}
        )
    elif said == {"pull"}:
        yield Meaning("draw", is_guess=True)
    is_unclear = is_odd or takes_card or "roll" in said or "if" in said
    if has_distance or (said & set(_KINDS) and not then):
        for verb, fields, is_guess in _moves(text, table, hand, rides=then == "ride"):
            yield Meaning(f"{verb} {fields}{' ride' * (then == 'ride')}", is_guess or is_unclear)
    if then and not takes_card and "roll" not in said and (not has_distance or _is_asked(table)):
        yield Meaning(
            then,
            bool({"ride", "stay"} <= said or said & {"back", "if"})
            or not _is_route(text, table, hand),
        )
    if said in ({"yes"}, {"no"}) and _is_asked(table):
        yield Meaning("ride" if "yes" in said else "stay", is_guess=True)
    if said - _IDLE - {"go"} in ({"forward"}, {"back"}):
        verb = "back" if "back" in said else "forward"
        yield from (Meaning(f"{verb} {fields}", is_guess=True) for fields in (1, 2, 3))


def _is_asked(table: Table | None) -> bool:
    return table is not None and table.asked


def _is_route(text: str, table: Table | None, hand: Hand | None) -> bool:
    """Whether any field that is named is where riding or staying would end."""
    numbers = {int(term) for term in text.split() if term.isdigit()}
    if not (numbers and table and hand):
        return not numbers
    ends = [hand.field] if "stay" in text else [leg.to for leg in table.track.legs[hand.field]]
    return any(numbers == {end} for end in ends)


def _moves(
    text: str, table: Table | None, hand: Hand | None, rides: bool
) -> Iterator[tuple[str, int, bool]]:
    """Each direction and distance that the terms may give, and whether it is a guess."""
    origins = [int(number) for number in _ORIGIN.findall(text)]
    prices = [int(one or other) for one, other in _PRICE.findall(text)]
    text = _PRICE.sub("", _ORIGIN.sub("", text))
    targets = [int(one or other) for one, other in _TARGET.findall(text)]
    terms = _TARGET.sub("", text).split()
    distances = list(dict.fromkeys(int(term) for term in terms if term.isdigit()))
    verbs = [verb for verb in ("forward", "back") if verb in terms]
    kinds = {term for term in terms if term in _KINDS}
    is_unclear = len(verbs) > 1 or len(distances) > 1 or "from" in terms
    is_unclear |= sum(map(str.isdigit, terms)) > 1 or (
        hand is not None and origins not in ([], [hand.field])
    )

    def fits(verb: str, fields: int) -> bool:
        """Whether all else that was said is true of this move."""
        if not (table and hand):
            return not targets
        track, field = table.track, hand.field + (fields if verb == "forward" else -fields)
        if not (0 <= field <= track.mask and 0 < fields <= LONGEST_MOVE):
            return not (targets or kinds)
        ends = {field, *(leg.to for leg in track.legs[field])} if rides else {field}
        price = track.cost(fields) if verb == "forward" else track.back[fields - 1]
        return set(targets) <= ends and kinds <= {track.kinds[field]} and set(prices) <= {price}

    for fields in distances:
        for verb in verbs or ["forward"]:
            has_verb = bool(verbs) or "go" in terms or "pull" in terms
            yield verb, fields, is_unclear or not has_verb or not fits(verb, fields)
    if distances or not (table and hand):
        return
    found = [
        (verb, fields)
        for verb in verbs or ["forward", "back"]
        for fields in range(1, LONGEST_MOVE + 1)
        if (targets or kinds) and fits(verb, fields)
    ]
    if kinds and not targets:
        found = found[:1]  # The nearest, and ahead rather than behind.
    has_verb = bool(verbs) or "go" in terms or "pull" in terms
    yield from ((verb, n, is_unclear or not (targets and has_verb)) for verb, n in found)
    if len(targets) == 1 and not re.search(r"field \d", text):  # "Forward to 3" may be 3 fields.
        yield (verbs or ["forward"])[0], targets[0], True


_VEHICLE = "jeep/canoe/boat/car"


def _riding(vehicle: str, way: str) -> str:
    """The phrases for a ride that name its vehicle or its kind of route."""
    return f"""{vehicle}, ride down/along the {way}, to? travel along the {way},
        take/follow/use/taking the {way}, down/along/up the {way}, hop/jump/get on/onto the {way},
        hop/jump/get/climb in/on/into the/my {vehicle}"""


VOCABULARY = Vocabulary(
    words={
        "forward": """forward, in front, forwards, fwd, ahead, advance, advancing, onward, onwards,
            straight on/ahead, further, farther, advances, proceed, press/push on, go ahead by""",
        "back": """back, backward, backwards, retreat, reverse, return, withdraw, bk, retreating,
            reversing, back up, backtrack, rearward, to back""",
        "roll": """roll, rolling, roll/throw/toss/rolling the/both/two/2/some? dice/die/dices,
            let the dice decide, let's roll the dice,
            roll/throw/toss/cast/shake/chuck/rattle those/them/my/the dice/bones, roll em/them,
            dice roll/throw, roll of the dice, try/trying/chance/test my luck with/on the? dice,
            leave it to the dice, trust the dice, let the dice roll/speak/fly,
            launch/throw/cast/use the two/2? dice/dices, dice please/pls/plz""",
        "draw": """draw, drawing,
            draw/take/pick/grab/get/taking up? a/one/1/another/the new/top? card,
            give/deal me a card, let's draw a card,
            draw/take/pick/grab/get/pull/have myself/me? a/one/another fresh/new/equipment? card,
            picking/grabbing/drawing up? a/one/another/the new/top? card, card please/pls/plz,
            a card for me, i'll/i have/take a card, i'd like a card, i want a card""",
        "card": "card",
        "ride": "ride, riding, ride on, drive, driving, ride it, ride along",
        "ride jeep": f"{_riding('jeep/car', 'road')}, drive down/along the road",
        "ride canoe": f"""{_riding("canoe/boat", "river")}, paddle, paddling,
            paddle down/along the river""",
        "stay": f"""stay, staying, stay put, remain, no/without ride/riding, don't/not ride/riding,
            do not ride, won't ride, no/without the/a/my? {_VEHICLE},
            skip/keep/save the/my {_VEHICLE},
            don't/not/won't take/use/taking/using the/my {_VEHICLE},
            do not take/use the/my {_VEHICLE}, stay/remain where i am, stay there/here,
            staying put/there/here, stay where i land/am, no driving, without driving,
            stay wherever i land, stay where/wherever i end up,
            do not wish/want to use/take the/my {_VEHICLE},
            don't wish/want to use/take the/my {_VEHICLE}, don't want to ride, sit tight there""",
        "1 field": "a field/space/step/square",
    },
    details={
        "go": """head, heading, move me? up, go, going, move, moving, walk, walking, hop, jump,
            march, trot, trudge, plod, crawl, creep, shuffle, stroll, run, dash, sprint, gallop,
            push, nudge, inch, edge, travel, trek, wander, scoot, amble, leap, hopping, jumping,
            marching, trudging, plodding, creeping, running, pushing, stepping, moves, goes""",
        "if": "if/when possible, if i/you can, if i land/get/end up? on/to the/a road/river",
        "to": "to, up to, onto, on to",
        "from": "from",
        "field": """field, fields, space, spaces, square, squares, step, steps, place, places, spot,
            spots, case, cases, tile, tiles, hex, hexes, pace, paces, position, positions, box,
            boxes, cell, cells""",
        "pay": "pay, spend, paying, spending, earn, earning, collect, gain, costing, at a cost of",
        "camels": "camel, camels",
        "spend": "machete, helmet, tent",
        "snake": "snake",
        "sun": "sun",
        "oasis": "oasis",
        "road": "road",
        "river": "river",
        "mask": "mask, finish",
        "start": "the start",
        "on": "on, at",
    },
    guesses={
        "forward": "f, fw, fd, fwrd, foreword, forth, four/for word/ward/wood, front, up",
        "back": "b, bck, bag",
        "roll": "dice, the/a/my roll, role, rolls, throw, gamble, let's roll",
        "draw": "drawer, the/a/my draw, let's draw",
        "ride": """write, shortcut, short cut, lift, hitch, hitching, vehicle, truck, wheels, motor,
            sail, row""",
        "go": "make",
        "if": """if/should i come/land/end up? on/onto/to a/the road/river,
            if i hit a/the road/river, if there's a road/river, if there is a road/river,
            if it lands/puts me on a road/river""",
        "stay": "stop here",
    },
    fillers="""take, taking, use, using, by, me, for, of, along, all, there, just, again, exactly,
        from the pile/deck/stack, my piece/token/pawn,
        my caravan/man/marker/figure/meeple/counter/guy, fall, drop, number, a total of,
        from the top, off the pile/deck/top, bring, put, send me""",
    idioms="""stay safe/well/tuned/warm/cool/healthy/dry/strong, stay in touch,
        be/am/i'm/is/get/come/came/welcome/write/right back, back soon/home/from/later/tomorrow,
        back at/in/on, look/looking/looks forward, on a roll, roll on, rock and roll,
        enjoy/what the/a ride, back to work/school/normal/bed, pay/paid you back, back then,
        my back, back and forth, going forward i/we, move on, ahead of, sit tight,
        need/needs more? camels""",
    meanings=_meanings,
)
