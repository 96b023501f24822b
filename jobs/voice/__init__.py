"""The programs that speak and listen. The encoder process starts each when it is wanted, and stops it when idle."""
