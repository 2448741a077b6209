"""Keyphrases: a walk over the words of a document."""
