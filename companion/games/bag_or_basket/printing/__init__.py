"""Bag or Basket?, to print and play."""
