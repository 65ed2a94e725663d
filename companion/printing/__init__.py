"""Things to print, as vector PDFs."""
