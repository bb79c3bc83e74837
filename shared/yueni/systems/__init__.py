"""The built-in systems. Each module offers `SYSTEMS` and, if it can train, `RECIPES`."""
