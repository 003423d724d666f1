"""The one dispatcher behind every front end: it checks a request, calls core, shapes the reply."""
