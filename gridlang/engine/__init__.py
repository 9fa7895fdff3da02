"""The back end: IR to Python code, and running, caching and exporting that code.

Only `compiled` and `cache` are loaded when an unchanged program is run again.
"""
