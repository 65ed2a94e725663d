"""Pig, as a plug-in for the tabletop companion."""
