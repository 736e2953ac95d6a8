"""Looking back: finished rounds, statistics and standings."""
