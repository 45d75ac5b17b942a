"""Building pages for a browser. Each is one file, with its style, script and pictures inside."""

import base64
import hashlib
import io
import logging
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from pbem.render.sections import Sections
from pbem.render.templates import Templates

if TYPE_CHECKING:
    from PIL.Image import Image

GENERATOR = '<meta name="generator" content="pbem">'
_POLICY = '<meta http-equiv="Content-Security-Policy" content="'
_SCRIPTS = ("board", "table", "replay")
_DOMAIN = re.compile(r"@(?<=[\w+-]@)[\w-]+(?:\.[\w-]+)+")
log = logging.getLogger(__name__)


def web_page(
    templates: Templates,
    name: str,
    language: str,
    shown: str = "",
    sections: Sections | None = None,
    rules: Sequence[str] = (),
    **variables: object,
) -> str:
    """Render a page, with these further style `rules`.

    Every mail address in it but `shown` has its domain hidden.
    """
    style = "\n".join(
        [templates.render("web/style.css"), *(sections.rules if sections else ()), *rules]
    )
    scripts = {script: templates.render(f"web/{script}.js") for script in _SCRIPTS}
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; "
        f"script-src {' '.join(map(_hash, scripts.values()))}; "
        "img-src data: 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"
    )
    page = templates.render(
        name,
        language,
        head=Markup(f'{GENERATOR}\n{_POLICY}{policy}">'),
        style=Markup(style),
        scripts={script: Markup(text) for script, text in scripts.items()},
        sections=sections,
        **variables,
    )

    def hidden(found: re.Match[str]) -> str:
        start = found.end() - len(shown)
        is_shown = shown and page.startswith(shown, start) and page[start - 1] in " :>"
        return found[0] if is_shown else "@…"

    return _DOMAIN.sub(hidden, page)


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def policy_of(page: str) -> str:
    """Read a page's content security policy, which allows only its style and our scripts."""
    return page.partition(_POLICY)[2].partition('"')[0] or "default-src 'none'"


def drawn(game: str, draw: Callable[[], "Image | None"]) -> "Image | None":
    """Draw a picture. A failure is logged and gives None, so the page shows the board as text."""
    try:
        return draw()
    except Exception as error:
        log.warning("%s: the picture failed: %r", game, error)
        return None


def data_url(image: "Image") -> str:
    image.save(file := io.BytesIO(), "PNG", compress_level=6)
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
