"""Vendor studies: checks of the test clip, the scorecard, and its history. All results are data."""
