"""A module per command, named after it.

Its docstring is its help. It has `add_arguments(parser)` and `run(args, session)`,
which returns the exit code. An optional `prepare(args, session)` is called before anything else is imported.
"""
