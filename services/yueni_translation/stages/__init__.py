"""Each module here is the stage `translation.MODULE`, and its function is `run`."""
