"""The failures of the package. Each message names the file or input, the cause and the remedy."""


class Error(Exception):
    """The base of them all."""


class BadInputError(Error, ValueError):
    """An argument, a board or a position is wrong."""


class MissingTableError(Error):
    """A table that the call cannot do without is not there."""


class DamagedTableError(Error):
    """A table's bytes are not the ones that were written."""


class NewerFormatError(Error):
    """A table was written by a later release."""


class FileError(Error, OSError):
    """A file cannot be opened, read or written, or the disk is full."""


class OutOfMemoryError(Error, MemoryError):
    """The job does not fit the memory that it may use."""


class LockedError(Error):
    """Another build holds these tables."""
