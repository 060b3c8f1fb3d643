"""The grammar of numbers, units and abbreviations that the built-in languages share."""
