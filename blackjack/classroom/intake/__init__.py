"""Step 1: taking in what was set and what was handed in, and finding whose each file is."""
