"""The `yueni` command and the one-machine launcher."""
