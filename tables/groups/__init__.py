"""Classes and clubs: their people, their work and their marks."""
