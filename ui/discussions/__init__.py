"""Announcements, the discussion under each lesson, and its moderation."""
