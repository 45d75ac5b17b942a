"""One incoming mail becomes one decision."""
