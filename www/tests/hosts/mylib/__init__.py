"""A small library to document."""


def make_folder(path):
    """Create a directory and its parents."""


def list_names(path):
    """List the names of the entries in a directory."""


def unlink(path):
    """Delete a file from the disk."""


class PathWalker:
    """Walk through a tree of folders."""
