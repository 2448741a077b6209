"""The graph, its builder and PageRank. Nothing here knows of text."""
