"""Sentences, words, terms and languages."""
