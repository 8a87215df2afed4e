"""Reports. Each format is a module with a `render` function."""
