"""The club's web pages, which change nothing. Only `app` and `serve` need the extra `web`."""
