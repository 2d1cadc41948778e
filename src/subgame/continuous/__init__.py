"""Games with choices from intervals, solved exactly and in letters."""
