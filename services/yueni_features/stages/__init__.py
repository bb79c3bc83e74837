"""Each module here is the stage `features.MODULE`, and its function is `run`."""
