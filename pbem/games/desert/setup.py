"""From options to the opening position."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from pbem.games.desert.grid import each, grid_of
from pbem.games.desert.maps import Map, MapFile
from pbem.games.desert.position import Position
from pbem.games.desert.quick_start import place_leaders, safe_hexes
from pbem.games.desert.state import (
    COLOURS,
    MODULES,
    SUPPLY,
    Djinn,
    Module,
    Nomad,
    Player,
    Setup,
    State,
)
from pbem.rules import BadOptions, Dice, Option, ReadFile, UnknownBoard, joined, msg, not_one_of

T = TypeVar("T", bound=str)
DATA = Path(__file__).with_name("data")
PALMS = 5
OPTIONS = (
    Option("map", msg("mountains (default), river, a map of the club, or a file")),
    Option("modules", msg("none (default), all, or some of bazaars,specials,djinns,nomads")),
    Option("nomads", msg("two of {cards}; dealt by default", cards=get_args(Nomad))),
    Option("scores", msg("whether rivals see your points"), ("hidden", "open")),
    Option("short_opening", msg("how many seats open with one camel"), ("1", "2")),
    Option("leaders", msg("auto puts them down for you, for a quick start"), ("placed", "auto")),
    Option("djinn_deck", msg("a file of djinn cards")),
    Option("nomad_deck", msg("a file of nomad cards")),
)


class DjinnDeck(Struct, frozen=True):
    cards: tuple[Djinn, ...]

    def __post_init__(self) -> None:
        if len(self.cards) < 2:
            raise ValueError("a djinn deck needs at least two cards")


class NomadDeck(Struct, frozen=True):
    cards: tuple[Nomad, ...]

    def __post_init__(self) -> None:
        if len(set(self.cards)) < max(2, len(self.cards)):
            raise ValueError("a nomad deck needs at least two cards, and no card twice")


def _bad(option: str, why: str) -> BadOptions:
    return BadOptions(joined([option, why], ": "))


def configure(players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
    name = options.get("map", "mountains")
    if name.lower() in ("mountains", "river"):
        board = read(DATA / f"{name.lower()}.yaml", MapFile).for_players(players)
    else:
        try:
            board = read(name, MapFile).for_players(players)
        except UnknownBoard as error:
            choices = [*dict.fromkeys(["mountains", "river", *error.known, "FILE.yaml"])]
            raise _bad("map", not_one_of("map", name, choices)) from None
    modules = _modules(options)
    djinns: tuple[Djinn, ...] = ()
    if "djinns" in modules:
        djinns = read(options.get("djinn_deck") or DATA / "djinns.yaml", DjinnDeck).cards
    setup = Setup(
        players=players,
        short_opening=int(options.get("short_opening", 1 if players == 2 else 2)),
        map=board,
        modules=modules,
        open_scores=options.get("scores") == "open",
        djinn_deck=djinns,
        nomad_deck=_nomads(options, board, read) if "nomads" in modules else (),
        auto_leaders=options.get("leaders") == "auto",
    )
    if setup.auto_leaders:
        _check_quick_start(setup)
    return setup


def _check_quick_start(setup: Setup) -> None:
    """Refuse a map that could be too small with some seed, since a lobby draws its seed later."""
    room = safe_hexes(setup).bit_count()
    if room < setup.leader_count:
        why = msg(
            "auto must set {leaders} leaders apart from each other, and finds room for only {room} "
            "on this map (sand that touches no oasis site or bazaar). Use a larger map, or leave "
            "this option out.",
            leaders=setup.leader_count,
            room=room,
        )
        raise _bad("leaders", why)


def _chosen(option: str, text: str, choices: tuple[T, ...]) -> tuple[T, ...]:
    known = {str(choice): choice for choice in choices}
    words = text.lower().replace(",", " ").split()
    if wrong := [word for word in words if word not in known]:
        raise _bad(option, not_one_of(option.removesuffix("s"), wrong[0], choices))
    return tuple(known[word] for word in dict.fromkeys(words))


def _modules(options: Mapping[str, str]) -> tuple[Module, ...]:
    needs: dict[str, Module] = {"nomads": "nomads", "nomad_deck": "nomads", "djinn_deck": "djinns"}
    implied = {option: module for option, module in needs.items() if option in options}
    text = options.get("modules", ",".join(implied.values())).strip().lower()
    chosen = {"all": MODULES, "none": ()}.get(text)
    if chosen is None:
        chosen = _chosen("modules", text, MODULES)
    for option, module in implied.items():
        if module not in chosen:
            raise _bad(option, msg("this option needs {module} among the modules.", module=module))
    return tuple(module for module in MODULES if module in chosen)


def _nomads(options: Mapping[str, str], board: Map, read: ReadFile) -> tuple[Nomad, ...]:
    """The cards from which two are dealt."""
    deck = read(options.get("nomad_deck") or DATA / "nomads.yaml", NomadDeck).cards
    lacking = {}
    if not board.river:
        lacking["river"] = msg("the river nomad needs a river; this map has none.")
    if not grid_of(board).mountains:
        lacking["mountain"] = msg("the mountain nomad needs a central range; this map has none.")
    if options.get("nomads", "dealt").lower() == "dealt":
        deck = tuple(card for card in deck if card not in lacking)
        if len(deck) < 2:
            raise _bad("nomad_deck", msg("fewer than two of these cards suit the map."))
        return deck
    chosen = _chosen("nomads", options["nomads"], deck)
    if len(chosen) != 2:
        raise _bad("nomads", msg("name two different cards of: {cards}.", cards=deck))
    for card in chosen:
        if card in lacking:
            raise _bad("nomads", lacking[card])
    return chosen


def water_tokens(setup: Setup) -> str:
    return "123" * 8 + "g" * 12 + "x" * 9 if "specials" in setup.modules else "123" * 15


def start(setup: Setup, dice: Dice) -> State:
    grid = grid_of(setup.map)
    fixed = {"#": "##", "P": "()", "1": "~1", "2": "~2", "3": "~3"}
    if "bazaars" in setup.modules:
        fixed["B"] = "$3"
    cells = {bit: fixed.get(symbol, "..") for bit, symbol in grid.symbol.items()}
    palms = dice.shuffled(each(grid.sites("O")))[:PALMS]
    cells |= dict.fromkeys(palms, "()")
    sites = list(each(grid.sites("wO") & ~sum(palms)))
    tokens = dice.shuffled(water_tokens(setup))
    if len(sites) > len(tokens):
        sites = dice.shuffled(sites)
    cells |= {bit: f"~{token}" for bit, token in zip(sites, tokens, strict=False)}
    board = tuple(" ".join(cells[bit] for bit in row) for row in grid.rows)
    position = Position(grid, board, ())
    room, leaders = position.leader_ground().bit_count(), setup.leader_count
    if room < leaders:
        why = msg(
            "{players} players have {leaders} leaders, but only {room} hexes of "
            "these rows can take one (sand that touches no palm or bazaar).",
            players=setup.players,
            leaders=leaders,
            room=room,
        )
        raise _bad("map", why)
    deck = setup.nomad_deck
    state = State(
        to_move=1,
        board=board,
        supply=dict.fromkeys(COLOURS, SUPPLY[setup.players]),
        players=(Player(),) * setup.players,
        nomads=deck if len(deck) <= 2 else tuple(dice.shuffled(deck)[:2]),
        djinn_deck=tuple(dice.shuffled(setup.djinn_deck)),
    )
    if not setup.auto_leaders:
        return state
    place_leaders(setup, position, dice)
    first = min((seat for seat, c in position.caravans if position.growth((seat, c))), default=None)
    if first is None:
        raise _bad("leaders", msg("this map is so narrow that no caravan could grow."))
    return replace(state, board=position.rows(), to_move=first, camel_turns=first - 1)
