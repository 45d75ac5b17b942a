"""Collecting every message from the source, for `make messages`.

Babel's own extractor loses calls that are nested in other calls, so this reads syntax trees.
"""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import jinja2
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from jinja2 import nodes

from pbem.render.catalogue import LOCALE, is_translatable, read_catalogue
from pbem.render.templates import BUILT_IN

_IDS = {"msg": 1, "plural": 2}  # How many leading arguments of each function are English.


def extract(folders: Iterable[Path] = (LOCALE.parent, BUILT_IN)) -> Catalog:
    """Every message in the Python files and templates below these folders, untranslated."""
    catalogue = Catalog(project="pbem", charset="utf-8")
    for folder in folders:
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.j2")]):
            read = _in_python if path.suffix == ".py" else _in_template
            place = path.relative_to(folder.parent).as_posix()
            for _, ids in sorted(read(path.read_text("utf-8")), key=lambda call: call[0]):
                texts = tuple(id for id in ids if isinstance(id, str))
                if texts and len(texts) == len(ids) and is_translatable(texts[0]):
                    catalogue.add(texts if len(texts) > 1 else texts[0], locations=[(place, 0)])
    return catalogue


def _in_python(source: str) -> Iterator[tuple[int, list[object]]]:
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            ids = call.args[: _IDS.get(name, 0)]
            yield call.lineno, [id.value if isinstance(id, ast.Constant) else None for id in ids]


def _in_template(source: str) -> Iterator[tuple[int, list[object]]]:
    for call in jinja2.Environment().parse(source).find_all(nodes.Call):
        ids = call.args[: _IDS.get(getattr(call.node, "name", ""), 0)]
        yield call.lineno, [id.value if isinstance(id, nodes.Const) else None for id in ids]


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
