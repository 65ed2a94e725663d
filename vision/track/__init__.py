"""What changes from one picture to the next."""
