"""Each module here is the stage `proof.MODULE`, and its function is `run`."""
