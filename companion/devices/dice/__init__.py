"""Electronic dice."""
