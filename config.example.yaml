# Settings of pbem. `pbem init` writes a config.yaml for your provider; this file explains every
# key. Only `address` is needed. Commented-out values are the defaults, unless a note says
# otherwise. Paths are relative to this file. Durations take s, m, h and d.

address: judge@example.org   # A mailbox for pbem alone: it reads and moves all new mail.
gms: [gm@example.org]        # Who may use GM commands by mail, and who is told of problems.
# name: pbem                 # The sender's name in every mail.

# Who may create and join games by mail: `invited` (those whom a GM has seated or invited),
# `anyone`, or a list such as [ann@example.org, "@club.example"], which admits the invited too.
# open_to: invited

# Without imap, mail is read from a local Maildir. Without smtp, it is written to local Maildirs.
imap:
  host: imap.example.org
  port: 993
  security: tls              # tls, starttls or none. Certificates are always verified.
  user: judge@example.org    # The address, by default.
  password_env: PBEM_PASSWORD
  # In place of password_env, one of:
  # password: "secret"                    Keep this file at mode 0600.
  # password_command: pass show pbem      Its first line of output is the password.
  # token_command: /usr/bin/oama access judge@example.org    Prints an OAuth 2 token at each login.
  # ca_file: ca.pem          # A private authority to trust. None by default.
  # timeout: 30s             # For each step. The confirmation of a sent mail gets ten minutes.
  # folder: INBOX
  # processed: Processed     # Where mail goes once it is stored. pbem deletes its own after `retention`.
  # junk: [Spam, Unbekannt]  # Spam folders to search for replies. Found by default; [] for none.
smtp:                        # The keys of imap, except the folders. With no secret, no login.
  host: smtp.example.org
  port: 587
  security: starttls
  user: judge@example.org
  password_env: PBEM_PASSWORD
# ca_file: ca.pem            # For both servers at once. None by default.
# plus_addressing: true      # false if judge+tag@... does not arrive; `pbem doctor` finds out.

# Whether mail that cannot be delivered comes back to the mailbox. If not, a loss on time waits for
# you. The default is false for Postmark and Mailgun.
# bounces_by_mail: true

# The name with which your provider begins its Authentication-Results headers. With it, mail that
# fails DMARC is confirmed first. * stands for any text, and needs quotes if it comes first.
# For Microsoft, write mx.microsoft.com.
# authserv_id: mx.google.com # None by default.

# A shell command that reaches you when mail cannot. It gets the alert on standard input, and has
# 30 seconds. None by default.
# alert_command: /usr/bin/logger -t pbem

# games_dir: games           # NAME.yaml for each game.
# data_dir: data             # The database, and copies of edited game files. Not a cache.
# maildir: data/mail         # Local mail: a Maildir for each address.
# inbox: ~/Maildir           # The Maildir to read without imap. By default, ours in `maildir`.
# templates_dir: my-templates   # Your own templates, which override ours. None by default.

# A pass makes a backup each day, and deletes the oldest. With keep: 0, it makes none.
# backups:
#   dir: backups
#   keep: 7

# pictures: true

# For players who have not set their own:
# language: en               # en or de.
# mail: all                  # all, turn, digest or daily, as docs/mail-commands.md describes.
# timezone: UTC              # Such as Europe/Berlin, or an offset such as UTC-5.

# The club's own maps and tracks. Members choose boards/oasis.yaml with map=oasis.
# boards_dir: boards

# For new games:
# deadline: 3d               # For each turn, or none. With a bank, the default is none.
# bank: 30d                  # For all of a player's turns in one game. There is none by default.
# increment: 3d              # What each turn adds to the bank.
# grace: 1d
# on_timeout: auto           # Between two people, the late one loses on time; in other games the
#                            # bot plays the turn. Or always one of bot, forfeit and wait.

# vacation: 30d              # Each player's allowance in a calendar year.
# outage: 2h                 # A longer gap between passes is an outage, and costs nobody time.
# poll: 60s                  # The longest that `serve` goes between passes.
# retention: 14d             # How long mail and spent tokens are kept.

# The pages of `pbem web`, which docs/web.md describes. Off by default. With this key, each turn
# mail links to a page on which to tap out the turn.
# web:
#   listen: 127.0.0.1:8080
#   url: https://games.example.org   # As players reach it. By default, http:// and `listen`.

# limits:
#   per_minute: 30           # Mails sent. Unlimited by default.
#   per_day: 450             # Unlimited by default.
#   answers_per_hour: 30     # To one person. Played turns do not count.
#   mail_mb: 40              # The largest incoming mail.
