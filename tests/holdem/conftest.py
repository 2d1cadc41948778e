import pytest

import subgame


@pytest.fixture(scope="session")
def compiled():
    """So that no test spends its time limit on compiling."""
    spot = subgame.holdem_spot("Ks 7d 4h 3c", "AA", "QQ", pot=10, stack=10, bets="all-in")
    subgame.solve(spot, time_limit=None)
