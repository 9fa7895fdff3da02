"""The typed intermediate form that the checker gives and a back end reads.

It knows nothing of Python: what a primitive does is said by its name, its types and its effects.
"""
