"""Aligns whole recordings, and divides the alignment among the reference's turns."""
