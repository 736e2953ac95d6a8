"""What every package uses: transactions, limits, HTTP helpers and the rules form."""
