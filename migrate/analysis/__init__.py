"""What each name is, and what type each value has, across a project."""
