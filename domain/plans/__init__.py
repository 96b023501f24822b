"""What an organisation's or a person's plan allows. Selling plans is in `billing`."""
