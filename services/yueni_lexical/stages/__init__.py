"""Each module here is the stage `lexical.MODULE`, and its function is `run`."""
