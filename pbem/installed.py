"""How pbem is installed: where its own files are, and how to add an extra."""

import re
import shlex
import sys
import tomllib
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel has the templates and examples inside the package, and a checkout has them beside it.
HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
EXAMPLES = "examples" if HOME == _PACKAGE else "games/examples"


def extra_command(extra: str) -> str:
    """A command that adds the extra's packages to this installation, wherever it came from."""
    listed = (
        re.fullmatch(r"(.*); extra == .(\w+).", line) for line in metadata.requires("pbem") or ()
    )
    needs = [found[1] for found in listed if found and found[2] == extra]
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return shlex.join(["pipx", "inject", Path(sys.prefix).name, *needs])
    if tool := _uv_tool_with(extra):
        return shlex.join(["uv", "tool", "install", tool])
    if find_spec("pip") is None:  # uv makes its environments without pip.
        return shlex.join(["uv", "pip", "install", "--python", sys.executable, *needs])
    return shlex.join([sys.executable, "-m", "pip", "install", *needs])


def _uv_tool_with(extra: str) -> str | None:
    """What `uv tool` was asked for, with one more extra. Its upgrades remove all else.

    None if it was asked for other packages too, or the source is gone.
    """
    if not (receipt := Path(sys.prefix, "uv-receipt.toml")).exists():
        return None
    asked, *others = tomllib.loads(receipt.read_text())["tool"]["requirements"]
    path = asked.get("path") or asked.get("directory")
    source = Path(path).as_uri() if path and Path(path).exists() else asked.get("url")
    if git := asked.get("git"):
        source = "git+" + re.sub(r"\?(?:rev|branch|tag)=", "@", git)
    extras = ",".join(sorted({*asked.get("extras", ()), extra}))
    return f"pbem[{extras}] @ {source}" if source and not others else None
