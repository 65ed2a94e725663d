"""The cards that have been learnt, on disk."""
