"""A module per command, named after it.

Its docstring is its help. It has `add_arguments(parser)` and `run(args, session)`,
which returns the exit code.
"""
