#!/usr/bin/env python
"""Django's command line, for a clone. An installed package calls the same as `blackjack`."""

from blackjack_site.cli import main

if __name__ == "__main__":
    main()
