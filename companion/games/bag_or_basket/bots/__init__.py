"""Shoppers played by the companion, from their own view and options alone."""
