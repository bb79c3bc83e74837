"""Each module here is the stage `neural.MODULE`, and its function is `run`."""
