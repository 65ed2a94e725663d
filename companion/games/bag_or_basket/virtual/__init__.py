"""The game at the virtual table."""
