"""A contest as HTML files that need no network: the report, and each entrant's own feedback."""
