"""Confidence intervals, rankings and verdicts, from one paired test. See docs/statistics.md."""
