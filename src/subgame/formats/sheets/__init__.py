"""Payoff tables as people keep them: CSV, TSV, Excel workbooks and Markdown."""
