"""Calls a Python bot. The icebreaker package has a copy, so imports here are relative."""
