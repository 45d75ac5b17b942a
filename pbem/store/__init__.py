"""Game files and SQLite, and the one unit of work that writes them."""
