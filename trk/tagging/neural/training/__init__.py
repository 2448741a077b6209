"""Trains the tagger's network."""
