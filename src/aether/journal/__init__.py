"""Component tables, transactions, commits and branches. Knows nothing of stories."""
