"""`python -m pivot` is the `pivot` command."""

from pivot.cli import main

if __name__ == "__main__":
    main()
