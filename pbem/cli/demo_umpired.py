"""`pbem demo umpired`: two rounds by mail, with the umpire's and the players' replies scripted."""

from pbem.cli.demo_mail import latest, reply, show
from pbem.server.server import Server

UMPIRE = "uma@example.org"
_OPENING = """\
== all ==
Ships race for the harbour. Name a berth from 1 to 9. The lowest berth
that only one ship wants wins. The wind is {{roll 2d6}} knots.

  | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |
  ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~

== {first} ==
A pilot whispers that everyone will want berth 1."""
_CLASH = "== all ==\nEvery ship made for berth 1, and all had to turn back. Try again."
_ENDING = "== all ==\n{first} has berth 2 alone.\n\n== result ==\n{first}"


def play_umpired(server: Server, players: dict[str, str]) -> None:
    """`players` has each one's address by name."""
    first, address = next(iter(players.items()))

    def answer(writer: str, text: str, is_shown: bool = False) -> None:
        if is_shown:
            print(f"{f'==== {writer} replies ':=<72}\n{text}\n")
        reply(server, latest(server, writer), text)

    show("The umpire's first mail", latest(server, UMPIRE))
    answer(UMPIRE, _OPENING.format(first=first), is_shown=True)
    show("The preview", latest(server, UMPIRE))
    answer(UMPIRE, "yes", is_shown=True)
    show("A player's mail", latest(server, address))
    for each in players.values():
        answer(each, "BERTH 1\n  full sail!", is_shown=each == address)
    show("The orders", latest(server, UMPIRE))
    answer(UMPIRE, _CLASH)
    answer(UMPIRE, "yes")
    for each in players.values():
        answer(each, "BERTH 2" if each == address else "BERTH 3")
    answer(UMPIRE, _ENDING.format(first=first))
    answer(UMPIRE, "yes")
    show("The last mail", latest(server, address))
