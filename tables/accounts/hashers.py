"""How passwords are hashed."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB a hash. At Django's 100 MiB, a class logging in would swamp a server."""

    memory_cost = 19 * 1024
    time_cost = 3
    parallelism = 1
