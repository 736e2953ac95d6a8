"""Everything that stores a game or shows one."""
