"""Ranking and choosing sentences for a question."""
