"""Where the rows and patches lie in a picture, and what is read there."""
