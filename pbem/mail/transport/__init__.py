"""Fetching and sending, by IMAP, SMTP or local Maildirs."""
