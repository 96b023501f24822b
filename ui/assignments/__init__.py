"""Due dates for a course, a module or a lesson."""
