"""The kinds of game, their builders and their changes of form."""
