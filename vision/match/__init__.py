"""Which card it is."""
