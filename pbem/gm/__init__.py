"""The GM's commands, a file a topic."""
