"""Trying statements one at a time."""
