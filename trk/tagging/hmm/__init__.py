"""The `hmm` weighting, from the paper on supervised TextRank."""
