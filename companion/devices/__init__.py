"""Serial dice, lamps and buttons, and the camera."""
