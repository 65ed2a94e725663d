"""Pictures in, card ids out. Knows no game."""
