"""What the language server, the REPL and the playground ask of a text that is being edited."""
