"""The one loop that does what falls due."""
