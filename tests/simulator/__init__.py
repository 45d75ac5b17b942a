"""Drives the real pipeline from one seed, and checks every promise after each step.

`runner.py` is the place to start reading. docs/developing.md says what is simulated and checked.
"""
