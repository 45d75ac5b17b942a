"""`pbem web` and `pbem site`."""

import sys
from pathlib import Path

from pbem.cli.terminal import with_progress
from pbem.errors import BadInput, PbemError
from pbem.settings import load_settings
from pbem.web.serve import listen, require_extra, serve
from pbem.web.site import Site
from pbem.web.static import write_site


def run_web(config: Path) -> None:
    require_extra()
    from pbem.web.app import build_app

    site = Site(load_settings(config))
    if (web := site.settings.web) is None:
        raise BadInput(
            f"{config}: the web side is off. To turn it on, add a line such as\n"
            'web: {listen: "127.0.0.1:8080", url: "https://games.example.org"}'
        )
    with site.look():  # A database that cannot be read is better heard of now.
        pass
    with listen(*web.socket) as listener:
        news = f"Listening on {web.listen}, for {web.base}/"
        serve(build_app(site), listener, lambda: print(news, file=sys.stderr, flush=True))


def run_site(config: Path, folder: Path) -> None:
    site = Site(load_settings(config))
    written = write_site(site, folder, config, lambda all: with_progress(all, len(all), "Drawing"))
    games = f"{written.games} game{'s' * (written.games != 1)}"
    print(f"Wrote {folder / 'index.html'}, with {games}.", file=sys.stderr)
    if faults := [*written.faults, *site.templates.faults.values()]:
        raise PbemError("\n".join(faults))
