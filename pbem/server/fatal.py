"""What a pass does about a ruleset that has killed the process."""

from functools import partial

from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.games import open_game
from pbem.engine.transaction import Transaction
from pbem.rules.registry import fatal_rulesets
from pbem.server.transact import transact
from pbem.server.work import work_game
from pbem.text.messages import joined, msg


def hold_their_games(app: App) -> None:
    """Tell the GMs of each such ruleset, and put all its games on hold, so their clocks stand."""
    fatal = fatal_rulesets()

    def report(tx: Transaction) -> None:
        if fatal:
            fix = msg("Reinstall or remove its package.")
            alert(tx, "rulesets", joined([*fatal.values(), fix], "\n"))
        else:
            tx.store.alerts.clear("rulesets")

    transact(app, report)
    for game in app.store.games.running(-1):
        if game.ruleset in fatal and not game.held:
            work_game(app, game.name, partial(open_game, name=game.name))
