"""Transcripts as a corpus: Python inputs, pairing, and output files."""
