"""The players' commands, a file a topic."""
