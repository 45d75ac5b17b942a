"""The GM's commands that start and run a game."""

from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from pbem.club.members import check_reachable, seat_person
from pbem.commands.caller import Call, NeedsConfirmation
from pbem.engine.transaction import Desk, Sitting
from pbem.errors import BadInput, Refusal
from pbem.game import options as checks
from pbem.game.match import Match, new_seed
from pbem.game.record import Seat, Timing
from pbem.rules import ReadFile
from pbem.rules.registry import Unavailable
from pbem.text import names, times
from pbem.text.yaml_read import read_file

T = TypeVar("T")
LONGEST_ANNOUNCEMENT = 2000
_read_shipped = lru_cache(maxsize=32)(read_file)


def file_reader(call: Call) -> ReadFile:
    def read(path: str | Path, kind: type[T], /) -> T:
        if isinstance(path, Path):
            return cast(T, _read_shipped(path, cast(type, kind)))
        if call.address is None:
            return read_file(Path(path).expanduser(), kind)
        if not call.is_gm or not (file := _open_to_mail(call.desk, path)):
            raise Refusal(
                "By mail, only a GM can name a file. It must be a YAML file below the settings' "
                "folder, and neither the settings nor in the data or games folder."
            )
        if call.rehearsal or not call.confirmed:
            raise NeedsConfirmation
        return read_file(file, kind)

    return read


def _open_to_mail(desk: Desk, name: str) -> Path | None:
    config, settings = desk.office.config, desk.settings
    if "\0" in name:
        return None
    path, games = (config.parent / name).resolve(), Path(settings.games_dir).resolve()
    is_ours = (
        path == config.resolve()
        or path.is_relative_to(Path(settings.data_dir).resolve())
        or (path.is_relative_to(games) and not path.is_relative_to(games / "examples"))
    )
    is_below = path.is_relative_to(config.parent.resolve())
    return path if is_below and not is_ours and path.suffix.lower() in (".yaml", ".yml") else None


def start_game(
    desk: Desk,
    name: str,
    ruleset: str,
    seats: list[Seat],
    options: dict[str, str],
    setup: object,
    timing: Timing,
    seed: str | None = None,
) -> Sitting:
    match = Match.start(
        name=name,
        ruleset_name=ruleset,
        seats=seats,
        options=options,
        setup=setup,
        timing=timing,
        seed=seed or new_seed(),
        at=desk.at,
    )
    sitting = desk.add_game(match)
    limit, grace = times.time_limit(timing.deadline), times.span(times.seconds(timing.grace))
    pace = "Turns have no deadline."
    if limit:
        pace = f"Each turn has {times.span(limit)}. After {grace} of grace, {timing.consequence}."
    desk.announce(sitting, f"The game began, with {', '.join(match.names.values())}. {pace}")
    match.game.acts.insert(0, match.game.acts.pop())  # Ahead of the news of the set-up.
    desk.play_on(sitting)
    return sitting


def new(
    call: Call,
    ruleset: str,
    name: str,
    players: list[str],
    options: list[str] | None = None,
    seed: str | None = None,
    deadline: str | None = None,
    grace: str | None = None,
    on_timeout: str | None = None,
) -> str:
    desk, settings = call.desk, call.desk.settings
    if desk.name_is_taken(names.game_name(name)):
        raise Refusal(f"There already is a game, or a game file, called {name}.")
    seats: list[Seat] = []
    for text in players:
        seats.append(checks.read_seat(text, seats))
        check_reachable(desk, seats[-1].address or "")
    timing = checks.read_timing(
        deadline or settings.deadline, grace or settings.grace, on_timeout or settings.on_timeout
    )
    chosen = checks.read_options(options or ())
    try:
        setup = checks.configure(ruleset, len(seats), chosen, file_reader(call))
    except Unavailable as error:
        raise BadInput(str(error)) from None
    if seed is not None and (not seed or seed != names.one_line(seed) or len(seed) > 70):
        raise BadInput("A seed is one line of 1 to 70 printable characters.")
    for seat in seats:
        seat_person(desk, seat)
    call.game = start_game(desk, name, ruleset, seats, chosen, setup, timing, seed).name
    return f"Started {name}. Its first mails leave with the next pass."


def move(call: Call, name: str, player: str, orders: str) -> str:
    desk, sitting = call.desk, call.open(name)
    match = sitting.match
    seat = match.seat_named(player)
    match.play(seat, match.read_orders(orders), "gm", desk.salt, desk.at)
    entry, match.seats[seat].missed = match.game.log[-1], 0
    sitting.announced = True
    desk.play_on(sitting)
    return f"Turn {entry.turn}, {match.names[seat]}: {entry.orders}"


def pause(call: Call, name: str) -> str:
    sitting = call.running(name)
    if sitting.match.game.paused:
        raise Refusal(f"The game {sitting.name} is already paused.")
    sitting.match.game.paused = True
    call.desk.announce(sitting, "The GM paused the game. The clock stands still.")
    return f"Paused {sitting.name}."


def resume(call: Call, name: str) -> str:
    sitting = call.running(name)
    if not sitting.match.game.paused:
        raise Refusal(f"The game {sitting.name} is not paused.")
    sitting.match.game.paused = False
    call.desk.announce(sitting, "The GM resumed the game.")
    call.desk.play_on(sitting)
    return f"Resumed {sitting.name}."


def extend(call: Call, name: str, duration: str) -> str:
    desk, sitting, extra = call.desk, call.running(name), times.seconds(duration)
    clock, limit = sitting.clock, times.time_limit(sitting.match.game.timing.deadline)
    if clock.deadline is None or limit is None:
        raise Refusal(f"The game {sitting.name} has no deadline.")
    clock.set(max(clock.deadline, clock.reading(desk.play_time)) + extra, limit)
    desk.store.alerts.clear(f"waiting:{sitting.name}")
    desk.announce(sitting, f"The GM extended the deadline by {times.span(extra)}.")
    return f"The deadline is now {desk.when(desk.deadline_of(clock) or 0, call.address)}."


def end(call: Call, name: str) -> str:
    sitting = call.running(name)
    sitting.match.game.ended, sitting.match.game.paused = "gm", False
    call.desk.announce(sitting, "The GM ended the game.")
    return f"Ended {sitting.name}."


def announce(call: Call, name: str, text: str) -> str:
    sitting, text = call.open(name), names.one_line(text)
    if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
        raise BadInput(f"An announcement needs 1 to {LONGEST_ANNOUNCEMENT} characters.")
    call.desk.announce(sitting, f'The GM announces: "{text}"')
    return f"The players of {sitting.name} will be told."


def resend(call: Call, name: str) -> str:
    sitting = call.open(name)
    for seat in sitting.match.game.seats:
        if seat.address:
            call.desk.update_person(seat.address, bounced=False)
            call.desk.store.alerts.clear(f"bounce:{seat.address}")
    call.desk.announce(sitting, "The GM sent the position again.")
    return f"The players of {sitting.name} get the position again."
