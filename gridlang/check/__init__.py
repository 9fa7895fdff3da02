"""The checker: names, inferred types and effects. It turns a syntax tree into the typed IR."""
