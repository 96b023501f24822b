"""What students do in quizzes, widgets and embeds: a log that only grows, and the scores that follow from it."""
