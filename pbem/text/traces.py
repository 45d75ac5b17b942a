"""Finding one person's addresses and names in any text, and writing others in their place."""

import json
import re
from collections.abc import Collection, Iterable

NOBODY = "Former member"  # It stands in game files, which have no language.
STAND_IN = "@forgotten.invalid"  # How the address of someone who was forgotten ends.
_AFTER_BREAK = r"(?<=\\n)"  # As JSON and YAML spell it.


class Traces:
    """Finds and replaces one person's addresses and names.

    `spared` are other people's names, which stay: removing "Kim" leaves their "Kim Lee" alone.
    """

    def __init__(
        self,
        addresses: Collection[str],
        names: Iterable[str],
        stand_in: str,
        spared: Collection[str] = (),
        nobody: str = NOBODY,
    ) -> None:
        self._stand_in, self._nobody = stand_in, nobody
        any_address = "|".join(map(re.escape, addresses))
        self._address = re.compile(
            rf"(?:(?<![\w.+-])|{_AFTER_BREAK})(?:{any_address})(?![\w-]|\.\w)", re.IGNORECASE
        )
        own = {form for name in names if name not in spared for form in _spellings(name)}
        longer = {form for name in spared for form in _spellings(name) if _holds(name, own)}
        self._own = {" ".join(form.split()) for form in own}
        forms = sorted(own | longer, key=len, reverse=True)
        any_name = "|".join(r"\s+".join(map(re.escape, form.split())) for form in forms) or "(?!)"
        self._name = re.compile(rf"(?:(?<!\w)|{_AFTER_BREAK})(?:{any_name})(?!\w)")

    def has_address(self, text: str) -> bool:
        return "@" in text and self._address.search(text) is not None

    def are_in(self, text: str) -> bool:
        return self.removed(text) != text

    def without_addresses(self, text: str) -> str:
        return self._address.sub(self._stand_in, text) if "@" in text else text

    def removed(self, text: str) -> str:
        def name(found: re.Match[str]) -> str:
            return self._nobody if " ".join(found[0].split()) in self._own else found[0]

        return self._name.sub(name, self.without_addresses(text))


def _spellings(name: str) -> set[str]:
    return {name, json.dumps(name, ensure_ascii=False)[1:-1], json.dumps(name)[1:-1]}


def _holds(name: str, parts: Iterable[str]) -> bool:
    return any(part in name for part in parts)
