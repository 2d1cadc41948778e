"""What solvers are asked and what they return, once the judge has passed it."""
