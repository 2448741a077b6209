"""The `learned` weighting of summaries."""
