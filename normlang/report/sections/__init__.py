"""Builders of report sections. Each module turns results into `Document` blocks on one topic."""
