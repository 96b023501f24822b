"""Monthly allowances of model use, and the reservations that keep work within them."""
