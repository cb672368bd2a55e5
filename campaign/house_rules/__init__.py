"""A campaign's settings, the presets that fill them, and the rules pages."""
