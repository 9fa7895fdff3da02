"""Which phrases there are: the standard library, installed libraries, plugins, and conflicts."""
