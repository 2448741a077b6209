"""The built-in similarities. Like plugins, they use public names only."""
