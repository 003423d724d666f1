"""The hub on Twisted: ports, limits, timers, threads and worker processes."""
