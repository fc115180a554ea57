"""The clock and the RQ jobs."""
