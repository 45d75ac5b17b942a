"""Finding and rendering templates. A GM's own come first; a broken one falls back to ours."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from pbem import __version__
from pbem.installed import HOME
from pbem.match.view import View
from pbem.render.catalogue import ENGLISH
from pbem.render.wording import speaking, teach
from pbem.rules.registry import is_plugin, ruleset, ruleset_names, usual_setup

_HEADLINE = "headline.txt.j2"
BUILT_IN = HOME / "templates"


def _from_plugin(name: str) -> str | None:
    game, _, file = name.partition("/")
    folder = ruleset(game).templates if game in ruleset_names() else None
    return (folder / file).read_text("utf-8") if folder and (folder / file).is_file() else None


class _BuiltIn(jinja2.FileSystemLoader):
    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        """Load a built-in template, unless a plug-in has taken over the ruleset's name."""
        game, slash, _ = template.partition("/")
        if slash and game != "web" and is_plugin(game):
            raise jinja2.TemplateNotFound(template)
        return super().get_source(environment, template)


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a plain dict, since Jinja walks its own ChainMap at every render and import."""
        return {**self.globals, **(d or {})}


class _BytecodeCache(jinja2.FileSystemBytecodeCache):
    """Jinja's cache, in a folder that may be deleted or full, or hold a file that is cut short."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # Unpickling a damaged file can raise anything.
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def _bytecode_cache(folder: Path | None) -> jinja2.BytecodeCache | None:
    """Keep compiled templates in this folder, apart for each release, as our filters change."""
    return _BytecodeCache(str(folder), f"{__version__}-%s") if folder else None


def _environment(cache: Path | None, *loaders: jinja2.BaseLoader) -> jinja2.Environment:
    shipped = jinja2.FunctionLoader(_from_plugin), _BuiltIn(BUILT_IN)
    environment = _Environment(
        loader=jinja2.ChoiceLoader([*loaders, *shipped]),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=bool(loaders),
        bytecode_cache=_bytecode_cache(cache),
    )
    teach(environment)
    return environment


class Templates:
    """Renders templates by name.

    `overrides` is the GM's folder. `cache` is a folder that keeps templates compiled between runs.
    """

    def __init__(self, overrides: str | None, cache: Path | None = None) -> None:
        self._ours = _environment(cache)
        self._folder = Path(overrides) if overrides else None
        self._theirs = overrides and _environment(
            cache, jinja2.FileSystemLoader(overrides, "utf-8-sig")
        )
        self.faults: dict[str, str] = {}  # By template, since the last time they were taken.

    def render(self, name: str, /, language: str = ENGLISH, **variables: object) -> str:
        """Render a template. Returns "" if there is none, as a plug-in need not have them all.

        A page such as `rules.md` is prose, so `rules.de.md` takes its place where there is one.
        The GM's page may hold house rules, so in any language it comes before ours.
        """
        names = [name]
        if language != ENGLISH and name.endswith(".md"):
            names.insert(0, f"{name.removesuffix('.md')}.{language}.md")
        game = variables.get("game")
        about = game.ruleset if isinstance(game, View) else name.rpartition("/")[0] or None
        with speaking(language, name.endswith("/board.txt.j2"), about):
            return self._render_first(names, variables | {"language": language})

    def headline(self, view: View, language: str, preview: bool = False) -> str:
        """Render a game's headline.

        A GM's template that does not use `game.result` would call a draw a win for nobody, so the
        built-in one is used for a game without a winner.
        """
        if view.is_umpired and not view.over:
            return self.render(f"umpired/{_HEADLINE}", language, game=view)
        has_no_winner = view.over and not view.winners and view.ended != "gm"
        if has_no_winner and self._folder and self.is_overridden(_HEADLINE):
            with suppress(OSError):
                if b"result" not in (self._folder / _HEADLINE).read_bytes():
                    return self._built_in.headline(view, language, preview)
        return self.render(_HEADLINE, language, game=view, preview=preview)

    @cached_property
    def _built_in(self) -> "Templates":
        return Templates(None)

    def rules_page(self, name: str, language: str = ENGLISH, setup: object = None) -> str:
        """Render a ruleset's rules, for a game with this set-up or else for the usual one."""
        setup = usual_setup(ruleset(name)) if setup is None else setup
        return self.render(f"{name}/rules.md", language, setup=setup)

    def is_overridden(self, name: str) -> bool:
        """Tell whether the GM has a template of this name."""
        return bool(self._folder and (self._folder / name).is_file())

    def _render_first(self, names: list[str], variables: dict[str, object]) -> str:
        for name in names:
            if self._theirs and self.is_overridden(name):
                try:
                    return self._theirs.get_template(name).render(variables)
                except Exception as error:
                    self.faults[name] = self._describe(name, error)
        try:
            template = self._ours.select_template(names)
        except jinja2.TemplateNotFound:
            return ""
        return template.render(variables)

    def syntax_faults(self) -> list[str]:
        if not (self._theirs and self._folder):
            return []
        if not self._folder.is_dir():
            return [f"templates_dir: there is no folder {self._folder}. Create it."]
        faults = []
        pages = [*self._folder.glob("*/rules.md"), *self._folder.glob("*/rules.*.md")]
        for path in sorted([*self._folder.rglob("*.j2"), *pages]):
            name = path.relative_to(self._folder).as_posix()
            try:
                self._theirs.get_template(name)
            except (jinja2.TemplateError, ValueError, OSError) as error:
                faults.append(self._describe(name, error))
        return faults

    def _describe(self, name: str, error: Exception) -> str:
        line = f", line {error.lineno}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
        return (
            f"The template {self._folder}/{name}{line} is broken ({error}), so the built-in one "
            "is used. Mend or remove it."
        )
