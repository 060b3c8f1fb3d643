"""Turns alignments into counts for each row, and sums of counts into metrics."""
