"""Registers the tasks' own methods through the hooks, like anyone's plugin."""
