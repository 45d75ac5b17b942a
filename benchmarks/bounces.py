"""How well bounces are sorted: `python -m benchmarks.bounces FOLDER`.

FOLDER holds .eml files from sisimai/set-of-emails. Only those in bounce_labels.yaml are scored.
"""

import sys
from collections import Counter
from pathlib import Path

import yaml

from pbem.mail.read.incoming import read_mail

KINDS = ("dead", "passing", "account", "none")


def main(folder: Path) -> None:
    by_kind = yaml.safe_load(Path(__file__).with_name("bounce_labels.yaml").read_text())
    labels = {name: kind for kind, names in by_kind.items() for name in names.split()}
    files = [file for file in sorted(folder.rglob("*.eml")) if file.stem in labels]
    if not files:
        raise SystemExit(f"{folder} holds none of the labelled mails.")
    counts: Counter[tuple[str, str]] = Counter()
    addressed = 0
    for file in files:
        bounce = read_mail(file.read_bytes(), "judge@example.invalid").bounce
        bounce = None if bounce and bounce.is_delay else bounce  # The labels count a delay as none.
        label, found = labels[file.stem], bounce.kind if bounce else "none"
        counts[label, found] += 1
        addressed += bool(bounce and bounce.recipients)
        if found != label:
            print(f"{file.stem}: labelled {label}, read as {found}")
    print(f"\n{'label, read as':16}", *(f"{kind:>8}" for kind in KINDS))
    for label in KINDS:
        print(f"{label:16}", *(f"{counts[label, found]:8}" for found in KINDS))
    bounces = sum(count for (_, found), count in counts.items() if found != "none")
    print(f"\n{sum(counts[kind, kind] for kind in KINDS)} of {len(files)} agree with their label.")
    print(f"{addressed} of the {bounces} read as bounces name a recipient.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]))
