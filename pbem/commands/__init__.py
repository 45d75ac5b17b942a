"""What a command is, how a line becomes one, and who may give it. Features declare the commands."""
