"""Translating messages with gettext catalogues. English needs no catalogue."""

import codecs
import io
import logging
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pbem.errors import PbemError, Refusal
from pbem.rules import registry
from pbem.rules.registry import working_rulesets
from pbem.text.messages import Message, reword
from pbem.text.spelling import not_one_of

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog

ENGLISH = "en"
LOCALE = Path(__file__).parent.parent / "locale"
_SLOT = re.compile(r"\{([a-z_]+)\}")
_IN_A_MOVE = r"(?:(?=[a-z]{0,3}[0-9])|(?<==.))"  # As in Nbd2 and e8=Q.
_SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss", "–": "-"}
    | dict.fromkeys("„“”«»", '"')
    | dict.fromkeys("‚‘’", "'")
)
log = logging.getLogger(__name__)


class _Entry(NamedTuple):
    forms: tuple[str, ...]  # An empty one is not fit for use.
    form_for: Callable[[int], int]


def languages() -> list[str]:
    """List the codes of English and of every language that has a catalogue."""
    return [ENGLISH, *sorted({path.stem for path in LOCALE.glob("*.po")} - {ENGLISH})]


def language_named(text: str) -> str:
    """Find a language's code, given the code or its name in any language that we have."""
    from babel import Locale, UnknownLocaleError

    wanted, codes = text.strip().casefold(), languages()
    for code in codes:
        names = {code}
        with suppress(UnknownLocaleError, ValueError):
            names |= {Locale.parse(code).get_display_name(other) or "" for other in codes}
        if wanted in map(str.casefold, names):
            return code
    raise Refusal(not_one_of("language", text, codes))


def translate(text: str, language: str, ruleset: str | None = None) -> str:
    """Translate a message as far as the catalogues go. Plain text stays as it is."""
    if language == ENGLISH:
        return text
    return reword(text, lambda message: wording(message, language, ruleset))


def wording(message: Message, language: str, ruleset: str | None = None) -> str:
    """Look up a message's translation. Of its slots, only `{orders}` is filled, in its words."""
    sentence, orders = _sentence(message, language), message.args.get("orders")
    words = _order_words(ruleset, language) if ruleset and type(orders) is str else None
    if not words or "{" in str(orders):
        return sentence
    return sentence.replace("{orders}", words(str(orders)))


def _order_words(name: str, language: str) -> Callable[[str], str] | None:
    """What puts this ruleset's orders into the language."""
    try:
        listed = registry.ruleset(name).order_words
    except PbemError:
        return None
    return _replacer(str(listed), translate(listed, language))


@cache
def _replacer(listed: str, translated: str) -> Callable[[str], str] | None:
    """A capital alone is a piece's letter."""
    english, theirs = listed.split(", "), translated.split(", ")
    if (
        english == theirs
        or len(english) != len(theirs)
        or not re.fullmatch(r"[\w ]+", "".join(theirs))
    ):
        return None
    table = dict(zip(english, theirs, strict=True))
    longest_first = sorted(english, key=len, reverse=True)
    forms = (re.escape(word) + (_IN_A_MOVE if word.isupper() else r"\b") for word in longest_first)
    return partial(re.compile(rf"(?<![^\W\d])(?:{'|'.join(forms)})").sub, lambda m: table[m[0]])


def _sentence(message: Message, language: str) -> str:
    if language == ENGLISH or not is_translatable(message.id):
        return message.id
    entry = _entries(LOCALE, language).get(message.id) or _from_plugins(message.id, language)
    if entry is None:
        return message.id
    n = message.args.get("n", 1)
    form = entry.form_for(n) if isinstance(n, int) and len(entry.forms) > 1 else 0
    return (entry.forms[form] if form < len(entry.forms) else "") or message.id


def ascii_wording(message: Message, language: str, ruleset: str | None = None) -> str:
    """Look up a wording with accents dropped or spelt out. Another script gives English."""
    letters = unicodedata.normalize(
        "NFKD", wording(message, language, ruleset).translate(_SPELT_OUT)
    )
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return text if text.isascii() else message.id


@cache
def is_translatable(id: str) -> bool:
    """Tell whether the id has a word, or more than two slots to put in order, as a date has."""
    return len(_SLOT.findall(id)) > 2 or any(map(str.isalpha, _SLOT.sub("", id)))


def _from_plugins(id: str, language: str) -> _Entry | None:
    for rules in working_rulesets().values():
        if rules.catalogues and (entry := _entries(rules.catalogues, language).get(id)):
            return entry
    return None


def read_catalogue(path: Path) -> "Catalog":
    """Read a PO file, even with the byte order mark that Windows editors put in front."""
    from babel.messages.pofile import read_po

    return read_po(io.BytesIO(path.read_bytes().removeprefix(codecs.BOM_UTF8)), abort_invalid=True)


@cache
def _entries(folder: Path, language: str) -> dict[str, _Entry]:
    """Load a catalogue by English id. A stored plural has either form as its id, so both work."""
    path = next((path for path in folder.glob("*.po") if path.stem == language), None)
    if path is None:
        return {}
    from gettext import c2py

    try:
        catalogue = read_catalogue(path)
        form_for = c2py(catalogue.plural_expr)
    except Exception as error:  # A mail in English is better than none.
        log.warning("%s cannot be read, so English is used: %s", path, error)
        return {}
    entries: dict[str, _Entry] = {}
    for message in catalogue:
        ids, forms = _as_forms(message.id), _as_forms(message.string or "")
        if message.id and not message.fuzzy:
            usable = tuple(form if _fits(form, ids) else "" for form in forms)
            entries |= dict.fromkeys(ids, _Entry(usable, form_for))
    return entries


def _as_forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _fits(form: str, ids: tuple[str, ...]) -> bool:
    """Tell whether a translation has the slots of its English. A plural may leave out `{n}`."""
    optional = {"n"} if len(ids) > 1 else set()
    return set(_SLOT.findall(form)) - optional == set(_SLOT.findall(" ".join(ids))) - optional
