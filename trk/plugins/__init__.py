"""The hooks, and the discovery and checking of what plugins offer."""
