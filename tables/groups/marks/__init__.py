"""What a group's work and contests add up to. These modules only read."""
