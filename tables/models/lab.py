"""The lab's stored runs."""

__all__: list[str] = []
