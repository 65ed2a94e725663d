"""Things to draw and print."""
