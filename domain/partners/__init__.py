"""What other systems build on: external ids, grades since a time, webhooks and idempotency keys."""
