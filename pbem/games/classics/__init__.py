"""Classic games on OpenSpiel's engine. docs/developing.md says how to add one.

Each game is a module of its own, and none imports the engine or Pillow until it is played.
"""
