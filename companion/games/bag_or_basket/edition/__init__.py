"""The names and numbers of the box."""
