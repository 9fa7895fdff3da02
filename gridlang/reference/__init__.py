"""The reference: `gridlang doc` and docs/phrases.md, both made from the phrases' declarations."""
