"""Der Weg nach Timbuktu.

The rules, with our house rules marked, are in templates/timbuktu/rules.md.
"""

from pbem.games.timbuktu.ruleset import Timbuktu

__all__ = ["Timbuktu"]
