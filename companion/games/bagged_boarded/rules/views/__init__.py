"""All that leaves the rules for a screen."""
