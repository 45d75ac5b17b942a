"""The web side: pages that only read. Only `app` and `serve` need the extra `web`."""
