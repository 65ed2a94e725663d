"""The electronic dice, in MicroPython for a Raspberry Pi Pico.

Only `pico` touches the hardware. MicroPython has no `typing`, and ignores annotations.
"""
