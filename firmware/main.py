"""What the Pico runs at power-up. `companion dice flash` puts it in the board's root."""

from firmware.pico import run

run()
