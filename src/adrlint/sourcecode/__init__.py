"""Imports and comments in source files. A parser is loaded only when a file of its language is parsed."""

from adrlint.sourcecode.languages import is_source
from adrlint.sourcecode.model import Import
from adrlint.sourcecode.reading import comments_in, find_imports, imports_in, source_files

__all__ = ["Import", "comments_in", "find_imports", "imports_in", "is_source", "source_files"]
