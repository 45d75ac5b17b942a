"""Trying a club's own map or track before any game starts on it."""

from pbem.commands.command import Checked, Group, Need, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Options, Png, Ruleset
from pbem.commands.terms import names_a_file, ruleset_given, setup_for, timing_of
from pbem.engine.notices import Notice
from pbem.errors import BadInput
from pbem.gm.views import Picture
from pbem.match import play, view
from pbem.match.options import read_options
from pbem.match.record import Seat
from pbem.render.board import Board
from pbem.text.messages import joined, msg


@gm_command(
    "check",
    msg("Draw the board that some options give, and name its faults."),
    Group.LOOK,
    Need.NOTHING,
    pattern=r"\w+ .*(?:--|=).*|desert|timbuktu",
    yes_if=lambda ctx, options=(): any(map(names_a_file, options)),
)
def check(
    ctx: Context, ruleset: Ruleset, options: Options = (), png: Png = None
) -> Checked[Picture | Notice | str]:
    """Set a game up for each number of players, and show the largest that works."""
    rules, chosen = ruleset_given(ruleset), read_options(options)
    yield None
    setups, faults = {}, dict[str, list[int]]()
    for size in rules.players:
        try:
            setups[size] = setup_for(ctx, ruleset, size, chosen)
        except BadInput as error:
            faults.setdefault(error.message, []).append(size)
    lines = [joined([msg("With {n} players:", n=sizes), why]) for why, sizes in faults.items()]
    if not setups:
        raise BadInput(joined(lines, "\n") if len(faults) > 1 else next(iter(faults)))
    text = joined([*lines, msg("No fault with {n} players.", n=list(setups))], "\n")
    terms = play.Terms(ruleset, chosen, setups[max(setups)], timing_of(ctx.tx.settings, {}))
    seats = [Seat(str(number), bot=True) for number in range(1, max(setups) + 1)]
    match = play.start("check", terms, seats, "check", ctx.tx.occasion.at)
    board = Board(ctx.tx.app.templates, match.rules, view.view_of(match, None))
    drawn = "\n".join(board.lines)
    if not ctx.caller.is_console:
        return Notice(ctx.address, None, text, block=drawn)
    shown = f"{drawn}\n\n{text}"
    return Picture.of(board, png, shown) if png else shown
