"""Step 3: from what ran to a score for each student, and what the class's scores show."""
