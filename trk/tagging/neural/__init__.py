"""The `learned` weighting: a small network scores each word's tags."""
