"""The general optimization passes, one to a module. `gridlang.optimize` puts them in order."""
