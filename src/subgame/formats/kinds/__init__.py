"""The lines of a .game file for each kind of game that is not a table or a tree."""
