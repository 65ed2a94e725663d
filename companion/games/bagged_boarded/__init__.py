"""Bagged & Boarded: collecting comics."""
