"""The yardstick: the least that a Django site can do for a logged-in write."""
