"""Turning a view of a game into text, HTML and pictures."""
