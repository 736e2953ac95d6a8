"""Settings, root URLs, entry points and site-wide middleware."""

__version__ = "2.0.0"
