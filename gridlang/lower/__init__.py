"""Lowering: what the checker turns into simpler IR, so that no back end need know of it."""
