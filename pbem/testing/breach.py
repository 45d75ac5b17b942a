"""How the contract's checks fail."""


def require(condition: object, breach: str) -> None:
    if not condition:
        raise AssertionError(breach)
