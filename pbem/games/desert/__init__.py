"""Through the Desert by Reiner Knizia, with the Bazaar expansion.

The rules, with our house rules marked, are in templates/desert/rules.md.
"""

from pbem.games.desert.ruleset import Desert

__all__ = ["Desert"]
