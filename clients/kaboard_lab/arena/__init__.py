"""Tournaments. `schedule` lists jobs, a runner has a `referee` play them, `standings` ranks."""
