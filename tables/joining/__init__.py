"""The way in for a visitor: codes, invitations and guests."""
