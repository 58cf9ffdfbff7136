"""`python -m icebreaker` is the `icebreaker` command."""

from _icebreaker_command import main

if __name__ == "__main__":
    main()
