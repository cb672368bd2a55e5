import hashlib


def digest(*parts: object) -> str:
    """Short, and different whenever the parts read differently."""
    return hashlib.blake2b("\0".join(map(str, parts)).encode(), digest_size=8).hexdigest()
