"""The command line. Typer only: what a command does lives in the packages below."""
