"""The games that come with the companion. Each is found by its entry point."""
