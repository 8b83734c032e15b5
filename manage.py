#!/usr/bin/env python3
from tournaments.ops.cli import main

if __name__ == "__main__":
    main()
