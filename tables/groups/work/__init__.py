"""What a group's hosts set, and how its members find and do it."""
