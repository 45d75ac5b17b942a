"""Collecting every message from the source into the catalogues, for `make messages`."""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from pbem.render.catalogue import LOCALE, is_translatable, read_catalogue
from pbem.render.templates import BUILT_IN

_METHODS = [("**.py", "pbem.render.extraction:python_calls"), ("**.j2", "jinja2.ext:babel_extract")]
_OPTIONS = {"**.j2": {"silent": "false"}}  # Otherwise a broken template loses its messages.
_KEYWORDS = {"msg": (1,), "plural": (1, 2)}  # The arguments that are English.


def extract(folders: Iterable[Path] = (LOCALE.parent, BUILT_IN)) -> Catalog:
    """Collect the messages of the Python files and templates below these folders."""
    catalogue = Catalog(project="pbem", charset="utf-8")
    for folder in folders:
        found = extract_from_dir(folder, _METHODS, _OPTIONS, _KEYWORDS)
        for file, _, id, _, _ in sorted(found, key=lambda call: (Path(call[0]), call[1])):
            if is_translatable(id if isinstance(id, str) else id[0]):
                catalogue.add(id, locations=[(f"{folder.name}/{file}", 0)])
    return catalogue


def python_calls(
    file: BinaryIO, *_: object, options: object
) -> Iterator[tuple[int, str, list[object], list[str]]]:
    """Find calls for Babel, whose own extractor loses both in `msg("a", b=f(msg("c")))`."""
    for call in ast.walk(ast.parse(file.read())):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            if name in _KEYWORDS:
                yield call.lineno, name, [_text(argument) for argument in call.args], []


def _text(argument: ast.expr) -> object:
    return argument.value if isinstance(argument, ast.Constant) else None


def update(path: Path, messages: Catalog) -> None:
    """Bring a catalogue in line with these messages, or start it. Translations are kept."""
    if path.exists():
        catalogue = read_catalogue(path)
    else:
        catalogue = Catalog(path.stem, header_comment="", project="pbem", fuzzy=False)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)


def main(new_languages: Iterable[str]) -> None:
    messages = extract()
    print(f"The source has {len(messages)} messages.")
    for path in sorted({*LOCALE.glob("*.po"), *(LOCALE / f"{new}.po" for new in new_languages)}):
        update(path, messages)
        print(f"Updated {path}.")


if __name__ == "__main__":
    main(sys.argv[1:])
