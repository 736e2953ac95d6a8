"""Settings, root URLs, entry points and site-wide middleware."""

__version__ = "1.0.0"
