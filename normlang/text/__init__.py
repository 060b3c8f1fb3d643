"""From a transcript's text to normalized text."""
