"""A companion that keeps the books beside a real board game."""
