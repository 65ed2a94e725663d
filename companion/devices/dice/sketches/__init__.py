"""Dice that run somebody else's sketch: learning what one prints, and reading it."""
