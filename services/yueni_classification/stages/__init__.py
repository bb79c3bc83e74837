"""Each module here is the stage `classification.MODULE`, and its function is `run`."""
