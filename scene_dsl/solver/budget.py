class Exhausted(Exception):
    pass


class Budget:
    """Work is counted in moves tried, not in seconds, so that every machine gives the same verdict."""

    def __init__(self, moves: int) -> None:
        self.moves, self.spent = moves, 0

    def spend(self, moves: int = 1) -> None:
        self.spent += moves
        if self.spent > self.moves:
            raise Exhausted
