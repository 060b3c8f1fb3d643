"""Results as text, JSON and HTML. Reports format numbers and compute none."""
