"""From source text to a tree of `nodes`: lexer, then parser, then builder."""
