"""Players for the virtual table. Each knows its view, its options and its own cards."""
