"""Payoffs, beliefs, best responses and regret of any profile. The judge knows no solver."""
