"""Confines a command with Landlock and seccomp. It runs apart from Hermes, on the bare library.

Landlock holds files. Seccomp refuses some of what Landlock does not govern, and hands the rest to
the command's keeper. The command can change its memory and descriptors while it waits, so a call
that was judged by those is never let through: the keeper makes it, with its own copies.
"""
