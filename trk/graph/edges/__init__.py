"""The forms in which a graph can hold its edges."""
