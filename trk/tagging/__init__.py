"""Taggers: a walk over the (word, tag) nodes of a sentence."""
