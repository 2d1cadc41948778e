"""What every package needs: errors, budgets, limits, labels, numbers and formulas."""
