"""The shortest story that still shows a breach, found by leaving steps out."""

from tests.simulator.runner import run

_SETTINGS = ("plus_addressing", "authserv_id", "alert_command", "retention", "limits")


def shrink(seed, failed, most_tries=400):
    """Leave out ever smaller stretches, until no single step can go or the tries are used up."""
    size = max(1, len(failed.steps) // 2)
    while most_tries > 0:
        before = len(failed.steps)
        for end in range(before, 0, -size):
            steps = failed.steps[: max(0, end - size)] + failed.steps[end:]
            if len(steps) < len(failed.steps) and (most_tries := most_tries - 1) >= 0:
                shorter = run(seed, steps)
                if shorter.breach and shorter.breach.promise == failed.breach.promise:
                    failed = shorter
        if size == 1 and len(failed.steps) == before:
            break
        size = max(1, min(size, len(failed.steps)) // 2)
    return failed


def account_of(seed, failed):
    settings = ", ".join(f"{key}: {failed.settings[key]}" for key in _SETTINGS)
    lines = [f"{number:4}. {line}" for number, line in enumerate(failed.story, 1)]
    return "\n".join([f"Seed {seed}, with {settings}", *lines, f"BREACH, {failed.breach}"])
