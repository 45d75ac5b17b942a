"""What our own provider found when it checked the sender: Authentication-Results (RFC 8601)."""

import re
from fnmatch import fnmatchcase

from pbem.mail.read.headers import Headers

NO_ID = "outlook"  # The setting for Microsoft, whose header names no server.
_TOKEN = re.compile(r'\\.?|[()";]|[^\\()";]+')
_DMARC = re.compile(r"dmarc ?(?:/ ?\d+ ?)?= ?(\w+)")


def fails_dmarc(headers: Headers, authserv_id: str | None) -> bool:
    """Whether the first DMARC result under the id is "fail". Those below it may be forged."""
    wanted = (authserv_id or "").strip().lower()
    if not wanted:
        return False
    for value in headers.all("authentication-results"):
        clauses = _clauses(value.lower())
        server = None if "=" in clauses[0] else clauses[0].partition(" ")[0]
        if not (fnmatchcase(server, wanted) if server else wanted == NO_ID):
            continue
        if found := next(filter(None, map(_DMARC.match, clauses)), None):
            return found[1] == "fail"
        if not server:
            break
    return False


def _clauses(value: str) -> list[str]:
    """The text between semicolons, without comments. Comments and quoted text are the sender's."""
    clauses: list[list[str]] = [[]]
    depth, is_quoted = 0, False
    for token in _TOKEN.findall(value):
        if token == '"' and not depth:
            is_quoted = not is_quoted
        elif not is_quoted and (depth or token == "("):
            depth += (token == "(") - (token == ")")
            clauses[-1].append(" ")
        elif token == ";" and not is_quoted:
            clauses.append([])
        else:
            clauses[-1].append(token)
    return [" ".join("".join(clause).split()) for clause in clauses]
