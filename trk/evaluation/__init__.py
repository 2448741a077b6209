"""Corpora, metrics, significance and benchmarks."""
