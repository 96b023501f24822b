"""What every feature stands on: settings, errors, transactions, paging and change signals."""
