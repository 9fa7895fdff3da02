"""Judging programs on one's own machine: finding cases, running them under limits, comparing."""
