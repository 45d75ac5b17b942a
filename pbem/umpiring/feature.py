"""How umpired games take part in each transaction."""

from pbem.engine.transaction import Feature, Transaction
from pbem.umpiring import mails, players, umpire


class UmpiringFeature(Feature):
    commands = players, umpire

    def games_changed(self, tx: Transaction) -> None:
        mails.follow(tx)

    def tidy(self, tx: Transaction) -> None:
        mails.remind(tx)
