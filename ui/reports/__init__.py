"""Completion, time and certificates, for one course and across courses."""
