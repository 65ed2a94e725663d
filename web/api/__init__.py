"""The public routes, which pages and scripts share."""
