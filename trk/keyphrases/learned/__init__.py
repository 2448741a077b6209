"""The `learned` weighting of keyphrases."""
