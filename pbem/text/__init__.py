"""Reading and writing the small formats that people type: YAML, names, durations."""
