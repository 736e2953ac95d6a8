"""The states that are swept. To add one, write a function that sets it up and casts its roles."""

import pkgutil
from importlib import import_module

for module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
