"""A plug-in service whose one stage does no work, so that all the cost left is the service's."""
