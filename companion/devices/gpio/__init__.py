"""Lamps, buzzer and buttons on a Pi's pins."""
