"""`python -m oclsema`."""

from oclsema.cli.main import main

if __name__ == "__main__":
    main()
