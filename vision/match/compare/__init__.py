"""Laying one face on another, and measuring how alike they are."""
