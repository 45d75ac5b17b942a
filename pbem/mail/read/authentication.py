"""Read our provider's verdict on the sender from Authentication-Results (RFC 8601)."""

import re
from fnmatch import fnmatchcase

from pbem.mail.read.headers import Headers

_NO_ID = "outlook"  # Stands for a header that names no server, as Microsoft's older ones do.
# The ids under which one provider has written. A setting that names one of them means all.
_SAME_PROVIDER = (("mx.microsoft.com", _NO_ID), ("mta.yahoo.com", "atlas*.yahoo.com"))
_TOKEN = re.compile(r'\\.?|[()";]|[^\\()";]+')
_ID = re.compile(r"[^ =/]++(?! ?+(?:/ ?+\d++ ?+)?=)[^ ]*+")  # A first word that is no method.
_DMARC = re.compile(r"dmarc ?+(?:/ ?+\d++ ?+)?= ?+(\w++)")


def fails_dmarc(headers: Headers, authserv_id: str | None) -> bool:
    """Whether our provider's first DMARC result is "fail". Those below it may be forged."""
    if not authserv_id:
        return False
    in_use = None  # A provider removes forged headers only under the id that it writes itself.
    for value in headers.all("authentication-results"):
        matched = matching_id(server_id(value), authserv_id)
        if matched is None or in_use not in (None, matched):
            continue
        if found := next(filter(None, map(_DMARC.match, _clauses(value.lower()))), None):
            return found[1] == "fail"
        if matched == _NO_ID:
            break
        in_use = matched
    return False


def server_id(results: str) -> str:
    """Return the server id with which this header begins, or "" if the header is empty."""
    first = _clauses(results.lower())[0]
    return found[0] if (found := _ID.match(first)) else first and _NO_ID


def matching_id(server: str, authserv_id: str) -> str | None:
    """Return the id of the configured provider that this server matches, or None."""
    wanted = authserv_id.lower()
    ids = next((ids for ids in _SAME_PROVIDER if any(fnmatchcase(wanted, i) for i in ids)), ())
    return next((each for each in (*ids, wanted) if fnmatchcase(server, each)), None)


def _clauses(value: str) -> list[str]:
    """Split a header at its semicolons, except in comments and quotes, which a sender can write."""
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
