"""A linter for Architecture Decision Records and the agent instructions that rely on them."""

__version__ = "0.1.0"
