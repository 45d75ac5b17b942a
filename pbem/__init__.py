"""Board games by email. Only `pbem.rules` and `pbem.testing` are public Python interfaces."""

__version__ = "2.0.0"
