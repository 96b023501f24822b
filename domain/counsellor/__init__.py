"""Study guidance that knows a student's deadlines and remembers what they have told it."""
