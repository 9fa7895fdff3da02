"""The built-in phrases. A family is a module here with a `.lark` fragment of the same name.

Families are found by those fragments, so a new one needs no entry anywhere. Like the runtime, this
code is loaded by compiled programs and copied into exported ones: standard library, Python 3.8.
"""
