"""The games that the companion knows."""
