"""Where cards and slots lie in a picture."""
