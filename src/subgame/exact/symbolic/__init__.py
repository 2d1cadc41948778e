"""Formulas in letters: SymPy does the calculus, and Z3 decides inequalities. Both load with these modules."""
