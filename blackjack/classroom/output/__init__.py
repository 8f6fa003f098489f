"""Step 4: what is written out: sheets, pages and feedback."""
