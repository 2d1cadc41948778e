"""The limits on input, each set well above what users bring. docs/limits.md states them."""

MAX_DIGITS = 4_000
MAX_EXPONENT = 1_000
MAX_NUMBER_BITS = 100_000  # of any value computed inside an expression
MAX_FORMULA_BITS = 10_000_000  # of all the long values computed inside one expression
MAX_EXPRESSION_DEPTH = 50
MAX_CELLS = 5_000_000
MAX_NODES = 5_000_000  # of a tree that is built node by node
MAX_PLAYERS = 32  # of a table, whose payoff tensor has an axis for each
MAX_TREE_PLAYERS = 1_000
MAX_SCALED_BITS = 8_000_000_000  # of all numbers together, once they share a denominator
MAX_LINE_LENGTH = 10_000_000  # characters in a line of text, or in a node of an .efg file
MAX_FILE_BYTES = 200_000_000
MAX_LISTED = 10_000  # equilibria in one answer
MAX_SHEET_CELLS = 12_000_000  # of a spreadsheet, empty ones and labels included
MAX_LINES = 3_000_000  # of a spreadsheet or a .game file
MAX_UNPACKED_BYTES = 50_000_000  # of an .xlsx file
MAX_HISTORY = 200_000  # moves in one play of rules written in Python
MAX_PLAY_BYTES = 500_000_000  # of the states along one play
MAX_ACTIONS = 1_000_000  # at one move, and labels in one list
MAX_FORMULA_LENGTH = 1_000_000  # characters
MAX_JSON_VALUES = 20_000_000


PRINTED_CELLS = 400  # a larger table is of no use to a reader
