"""Figures that are spelled out in words, and the value of each."""
