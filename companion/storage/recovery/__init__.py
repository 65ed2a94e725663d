"""Backups and spares, and how what was lost or damaged comes back."""
