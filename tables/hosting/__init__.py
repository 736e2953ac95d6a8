"""Running a site: the server, the audit and backups."""
