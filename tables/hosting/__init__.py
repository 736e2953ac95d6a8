"""Running a site: the server, the audit, backups and checks."""
