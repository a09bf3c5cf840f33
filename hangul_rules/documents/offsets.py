"""Parsers count UTF-8 bytes, and edits count characters."""


class Offsets:
    """Quick when each offset is near the one before."""

    def __init__(self, text: str, first: int = 0) -> None:
        self.data = text.encode()
        self._byte, self._character = 0, first

    def character(self, byte: int) -> int:
        if byte >= self._byte:
            self._character += len(self.data[self._byte : byte].decode())
        else:
            self._character -= len(self.data[byte : self._byte].decode())
        self._byte = byte
        return self._character
