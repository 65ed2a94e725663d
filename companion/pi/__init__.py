"""Making a Raspberry Pi boot into the game."""
