"""A module for each command, named after it. `guess` and `sweep` are parts of two."""
