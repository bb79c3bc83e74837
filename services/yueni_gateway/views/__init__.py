"""Each module here offers a `blueprint`, which the gateway registers."""
