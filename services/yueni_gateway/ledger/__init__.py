"""The gateway's database: jobs, their results, and trained systems."""
