"""Word lists, one file for each language."""
