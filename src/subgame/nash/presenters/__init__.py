"""The working behind Nash and subgame-perfect equilibria."""
