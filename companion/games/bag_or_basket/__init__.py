"""Bag or Basket?: shopping, or shoplifting, under the cameras."""
