"""Cards of which only a part shows."""
