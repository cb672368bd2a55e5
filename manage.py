#!/usr/bin/env python3
"""The same command as the installed `retinue`."""

from campaign.site.cli import main

if __name__ == "__main__":
    main()
