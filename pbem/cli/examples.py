"""The example files that come with the package, and that the manual refers to."""

from pathlib import Path

from pbem.disk import private_folder
from pbem.installed import EXAMPLES, HOME


def write_examples(folder: Path) -> list[Path]:
    """Write those that the folder lacks, where a checkout has them. Returns what was written."""
    files = {Path("config.example.yaml"): HOME / "config.example.yaml"}
    for source in sorted(filter(Path.is_file, (HOME / EXAMPLES).iterdir())):
        files[Path("games", "examples", source.name)] = source
    missing = {folder / name: file for name, file in files.items() if not (folder / name).exists()}
    private_folder(folder / "games")
    for target, source in missing.items():
        target.parent.mkdir(exist_ok=True)
        target.write_bytes(source.read_bytes())
    return list(missing)
