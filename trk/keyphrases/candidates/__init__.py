"""Finds the phrases that could be keyphrases."""
