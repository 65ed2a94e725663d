"""Cards as players lay them in front of themselves."""
