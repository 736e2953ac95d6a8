"""Names now also match whatever the dot on an i, and whatever cannot be seen."""

import regex
from django.db import migrations


def refold(apps, schema_editor):
    """Give each name its new key. Of two that now match, one keeps its old key and spelling."""
    players = apps.get_model("tables", "Player").objects.using(schema_editor.connection.alias)
    for pk, old in list(players.order_by("pk").values_list("pk", "name_key")):
        new = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", old)
        new = new.replace("i\u0307", "i").replace("\u0131", "i")
        if new and new != old and not players.filter(name_key=new).exists():
            players.filter(pk=pk).update(name_key=new)


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_guests")]
    operations = [migrations.RunPython(refold, migrations.RunPython.noop)]
