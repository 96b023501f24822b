"""Study plans and tasks. Code does all of the scheduling."""
