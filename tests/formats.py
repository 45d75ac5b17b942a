"""What a frozen sample of today's formats is called, and which optional games it holds."""

from pbem.match.record import FORMAT
from pbem.store import migrations

TODAY = f"format-{FORMAT}-database-{migrations.FORMAT}"
EXTRAS = {
    "backgammon": "",
    "checkers": "",
    "chess": "--option variant=chess960",
    "connect4": "",
    "go": "--option size=9 --option handicap=2",
    "goofspiel": "",
    "hearts": "--player bot --player bot",
    "hex": "--option size=7",
    "othello": "",
}
