"""Follows what changes at the hub, and decides what a person is told of it."""
