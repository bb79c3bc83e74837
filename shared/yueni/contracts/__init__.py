"""The values that pass between callers, the gateway and the services."""
