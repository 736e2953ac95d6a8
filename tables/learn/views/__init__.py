"""The pages of the Learn section."""
