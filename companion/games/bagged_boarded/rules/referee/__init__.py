"""Cubes, turns and piles."""
