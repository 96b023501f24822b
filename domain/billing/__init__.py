"""Selling plans and courses. The platform takes the money, and owes each seller its share."""
