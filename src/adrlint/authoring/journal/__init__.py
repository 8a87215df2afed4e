"""The work of `adrlint journal`. Each command returns its report as the content of a JSON document."""
