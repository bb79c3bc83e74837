"""Each module here is the stage `tokenization.MODULE`, and its function is `run`."""
