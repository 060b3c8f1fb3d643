"""Aligns a hypothesis with its reference, and accepts every valid reading of a written form."""
