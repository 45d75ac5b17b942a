"""Notices become mails, or wait for a digest."""
