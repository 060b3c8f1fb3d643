"""Findings that compare several systems: suspect references, name spellings and regressions."""

MIN_SYSTEM_COUNT = 3
"""Fewer systems have no clear majority."""
