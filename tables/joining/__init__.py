"""Getting in without a password: codes, invitations, guests and their links back."""
