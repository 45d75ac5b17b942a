"""How pbem is installed: where its own files are, and how to add an extra."""

import re
import shlex
import sys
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
    if find_spec("pip") is None:  # uv makes its environments without pip.
        return shlex.join(["uv", "pip", "install", "--python", sys.executable, *needs])
    return shlex.join([sys.executable, "-m", "pip", "install", *needs])
