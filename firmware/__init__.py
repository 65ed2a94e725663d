"""MicroPython for the dice."""
