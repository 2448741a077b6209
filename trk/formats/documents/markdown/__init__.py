"""Markdown: its blocks, and the runs of prose within each."""
