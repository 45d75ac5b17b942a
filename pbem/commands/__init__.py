"""Every command: its row in the registry, who may give it, and its handler."""
