"""What a learner has practised."""

__all__: list[str] = []
