"""`./run docs`: writes the class reference into docs/reference, with pdoc."""

import os
import tempfile
import warnings
from importlib import import_module
from pathlib import Path

import django
import pdoc
from django.apps import apps

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

# Modules are named one by one, since pdoc would skip those missing from a package's __all__.
MODULES = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("gameplay", "tables")
    for file in sorted((ROOT / package).rglob("*.py"))
    if "migrations" not in file.parts
]


def describe_fields() -> None:
    """Give each model's fields their type and help, in place of Django's text on descriptors."""
    for model in apps.get_app_config("tables").get_models():
        for name, member in list(vars(model).items()):
            if type(member).__module__.startswith("django") and name != "_meta":
                delattr(model, name)
        for field in [*model._meta.fields, *model._meta.many_to_many]:
            member = property(lambda row: None)
            member.fget.__doc__ = f"`{type(field).__name__}`. {field.help_text}"
            setattr(model, field.name, member)


with tempfile.TemporaryDirectory() as folder:
    os.environ.update(DJANGO_SETTINGS_MODULE="blackjack_site.settings", BLACKJACK_DATA_DIR=folder)
    django.setup()
    for module in MODULES:
        import_module(module)
    describe_fields()
    warnings.filterwarnings("ignore", "The module specification")
    pdoc.render.configure(template_directory=HERE / "theme", show_source=False)
    pdoc.pdoc(*MODULES, output_directory=HERE.parent / "reference")
print("The reference is at docs/reference/index.html")
