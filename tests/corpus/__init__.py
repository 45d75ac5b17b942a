"""Replies as players write them, each labelled with the turn that it means."""
