"""The dashboard: Flask routes, templates and static files."""
