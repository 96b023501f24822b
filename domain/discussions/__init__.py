"""Announcements to a course, and the discussion under each lesson."""
