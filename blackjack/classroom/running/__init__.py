"""Step 2: running each notebook afresh, and logging what `check` says."""
