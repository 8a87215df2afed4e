"""A local history of adrlint's own runs, and the patterns in it. It only ever advises."""
