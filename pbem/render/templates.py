"""Finding and rendering templates. A GM's own come first; a broken one falls back to ours."""

from pathlib import Path

import jinja2

from pbem.rules.registry import ruleset, ruleset_names

_PACKAGE = Path(__file__).parent.parent
# A wheel has the folder inside the package, a checkout beside it.
BUILT_IN = next(p for p in (_PACKAGE / "templates", _PACKAGE.parent / "templates") if p.is_dir())


def _from_plugin(name: str) -> str | None:
    game, _, file = name.partition("/")
    folder = ruleset(game).templates if game in ruleset_names() else None
    return (folder / file).read_text("utf-8") if folder and (folder / file).is_file() else None


def _environment(*loaders: jinja2.BaseLoader) -> jinja2.Environment:
    shipped = jinja2.FunctionLoader(_from_plugin), jinja2.FileSystemLoader(BUILT_IN)
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader([*loaders, *shipped]),
        autoescape=jinja2.select_autoescape(["html.j2"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=bool(loaders),
    )


class Templates:
    def __init__(self, overrides: str | None) -> None:
        self._ours = _environment()
        self._folder = Path(overrides) if overrides else None
        self._theirs = overrides and _environment(jinja2.FileSystemLoader(overrides, "utf-8-sig"))
        self.faults: dict[str, str] = {}  # By template, since the last time they were taken.

    def render(self, name: str, /, **variables: object) -> str:
        if self._theirs and self._folder and (self._folder / name).is_file():
            try:
                return self._theirs.get_template(name).render(variables)
            except Exception as error:
                self.faults[name] = self._describe(name, error)
        try:
            template = self._ours.get_template(name)
        except jinja2.TemplateNotFound:  # A plug-in need not have every template.
            return ""
        return template.render(variables)

    def syntax_faults(self) -> list[str]:
        if not (self._theirs and self._folder):
            return []
        if not self._folder.is_dir():
            return [f"templates_dir: there is no folder {self._folder}. Create it."]
        faults = []
        for path in sorted([*self._folder.rglob("*.j2"), *self._folder.glob("*/rules.md")]):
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
