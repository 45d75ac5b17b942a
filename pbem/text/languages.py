"""The words by which mails are read, from one file for each language in `pbem/locale`.

Phrases are written as in `pbem.rules.Vocabulary`. `en.toml` says what each list is for.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

import msgspec
from msgspec import Struct

FOLDER = Path(__file__).parents[1] / "locale"


class GameWords(Struct, forbid_unknown_fields=True):
    """A language's additional phrases for the fields of a game's `Vocabulary`."""

    words: dict[str, str] = {}
    details: dict[str, str] = {}
    guesses: dict[str, str] = {}
    fillers: str = ""
    idioms: str = ""


class Language(Struct, forbid_unknown_fields=True):
    names: str = ""
    offer: str = ""
    devices: str = ""
    device_words: str = ""
    postscripts: str = ""
    courtesies: str = ""
    no_names: str = ""
    to_the_gm: str = ""
    to_join: str = ""
    passed_greetings: str = ""
    units: str = ""
    rows: str = ""
    columns: str = ""
    wishing: str = ""
    joining: str = ""
    alternatives: str = ""
    links: str = ""
    your_move: str = ""
    my_move: str = ""
    months: list[str] = []
    phrases: dict[str, str] = {}
    answers: dict[str, str] = {}
    wishes: dict[str, str] = {}
    marks: dict[str, str] = {}
    numbers: list[str] = []
    ones: list[str] = []  # One to nine within a larger number, if they differ there.
    tens: list[str] = []
    compound: str = ""
    heard: dict[str, str] = {}
    commands: dict[str, str] = {}
    arguments: dict[str, dict[str, str]] = {}
    games: dict[str, GameWords] = {}  # By title. Several titles have commas between them.


@cache
def languages() -> dict[str, Language]:
    """Load every language, by its code. English comes last, so it wins a word that two share."""
    paths = sorted(FOLDER.glob("*.toml"), key=lambda path: (path.stem == "en", path))
    return {path.stem: msgspec.toml.decode(path.read_bytes(), type=Language) for path in paths}


def in_all_languages(listed: Callable[[Language], str]) -> str:
    return ",".join(map(listed, languages().values()))


@cache
def any_of(field: str) -> str:
    """Build a regular expression for one list's phrases in all languages, the longest first."""
    found = phrases(in_all_languages(lambda language: getattr(language, field)))
    return "|".join(sorted({re.escape(" ".join(each)) for each in found}, key=_longest_first))


def _longest_first(text: str) -> tuple[int, str]:
    return -len(text), text


_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_BARE = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss"})


def phrases(listed: str) -> Iterator[tuple[str, ...]]:
    """Yield every phrase of a list, as its words. Umlauts come in all three spellings."""
    for phrase in listed.replace("'", "").split(","):
        forms = [phrase, phrase.translate(_SPELLED_OUT), phrase.translate(_BARE)]
        for form in forms[: 1 if phrase.isascii() else 3]:
            slots = [slot.replace("?", "/").split("/") for slot in form.split()]
            yield from filter(None, (tuple(filter(None, choice)) for choice in product(*slots)))
