"""Reports for people to read: tables, and self-contained HTML pages."""
