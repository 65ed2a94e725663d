"""The practice deck and the camera mat."""
