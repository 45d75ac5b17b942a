import json
from email import message_from_bytes, policy

from tests.club import typed_mail

MAP = "+----+   resign\n|Kiel|   ~~~ " + "wide " * 20 + "end\n    +----+"
OPENING = f"== all ==\n{MAP}\n\n== Ann ==\nAnnsecret   here\n\n== Bob, Cy ==\nAlliance"


def report(club, text, more="", name="war"):
    (path := club.folder / "report.txt").write_text(text)
    result = club.run(f"report {name} {path} {more}")
    club.tick()
    return result


def orders(club, name="war"):
    return json.loads(club.ok(f"orders {name} --json"))


def all_order(club, players="Ann Bob Cy"):
    for name in players.split():
        club.reply(name, f"{name}order")


def with_files(name, text, to, **files):
    mail = message_from_bytes(typed_mail(name, text, to), policy=policy.SMTP)
    for stem, data in files.items():
        mail.add_attachment(data, "image", "png", filename=f"{stem}.png")
    return mail.as_bytes()


def everything_sent(club, name):
    parts = (part for mail in club.mails(name) for part in mail.message.walk())
    return b"".join(part.get_payload(decode=True) or b"" for part in parts).decode(errors="replace")
