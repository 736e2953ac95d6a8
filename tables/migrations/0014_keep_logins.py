"""A session names the backend that logged it in, and the first release's is gone."""

from contextlib import suppress

from django.core import signing
from django.db import migrations
from django.utils import timezone

SALT = "django.contrib.sessions.SessionStore"
OLD, NEW = "tables.accounts.backends.PlayerBackend", "django.contrib.auth.backends.ModelBackend"


def keep_logins(apps, schema_editor):
    sessions = apps.get_model("sessions", "Session").objects
    for session in sessions.filter(expire_date__gt=timezone.now()):
        with suppress(signing.BadSignature):  # Made under another secret key, so already lapsed.
            data = signing.loads(session.session_data, salt=SALT)
            if data.get("_auth_user_backend") == OLD:
                data["_auth_user_backend"] = NEW
                session.session_data = signing.dumps(data, salt=SALT, compress=True)
                session.save(update_fields=["session_data"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0013_admin_filters"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(keep_logins, migrations.RunPython.noop)]
