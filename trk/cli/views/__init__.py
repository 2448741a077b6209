"""Pictures of a ranking: a web page, and its version for the terminal."""
