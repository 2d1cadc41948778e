"""Nash and subgame-perfect equilibria of finite games."""
