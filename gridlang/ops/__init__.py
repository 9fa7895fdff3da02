"""The standard library. A family of phrases is FAMILY.lark and FAMILY.grid, as a user's library is.

library/ has the functions that the families share, and those that programs may call.
"""
