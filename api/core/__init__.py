"""What every resolver stands on: the context, paging, errors, limits and subscriptions."""
