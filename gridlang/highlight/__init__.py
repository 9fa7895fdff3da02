"""Syntax highlighting. One list of rules serves Pygments, editors and the trace viewer."""
