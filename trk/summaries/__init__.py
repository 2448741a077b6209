"""Summaries: a walk over the sentences of a document."""
