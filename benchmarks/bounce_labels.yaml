# Model-labelled: the kind of each of 104 mails of sisimai/set-of-emails, by its file's name.
# A report on several recipients is labelled by the first. "none" is no report of failure.
dead: >
  lhost-activehunter-01 lhost-amazonses-02 lhost-amazonses-09 lhost-domino-02 lhost-dragonfly-11
  lhost-exchange2003-03 lhost-exim-02 lhost-exim-52 lhost-ezweb-03 lhost-gmx-03 lhost-mcafee-05
  lhost-messagingserver-06 lhost-mimecast-01 lhost-notes-02 lhost-office365-11 lhost-outlook-02
  lhost-postfix-06 lhost-postfix-13 lhost-postfix-35 lhost-powermta-03 lhost-qmail-12 lhost-qmail-18
  lhost-sendmail-25 lhost-sendmail-37 lhost-sendmail-49 lhost-surfcontrol-01 lhost-zoho-03
  rfc3464-06 rfc3464-52 rfc3464-58 rfc3464-64 rhost-aol-04 rhost-apple-04 rhost-franceptt-01
  rhost-gsuite-04 rhost-gsuite-10 rhost-iua-01 rhost-outlook-02
passing: >
  lhost-amazonses-15 lhost-amazonses-21 lhost-amazonworkmail-07 lhost-biglobe-01 lhost-dragonfly-05
  lhost-dragonfly-17 lhost-dragonfly-23 lhost-dragonfly-29 lhost-exchange2007-03 lhost-exim-08
  lhost-exim-34 lhost-exim-40 lhost-exim-46 lhost-exim-58 lhost-fml-03 lhost-gmail-07 lhost-gmail-16
  lhost-googlegroups-05 lhost-googlegroups-11 lhost-imailserver-02 lhost-kddi-03 lhost-mailru-03
  lhost-mailru-09 lhost-messagingserver-12 lhost-office365-05 lhost-outlook-09 lhost-postfix-29
  lhost-postfix-41 lhost-postfix-47 lhost-postfix-53 lhost-postfix-59 lhost-postfix-71
  lhost-qmail-06 lhost-qmail-24 lhost-receivingses-05 lhost-sendgrid-03 lhost-sendmail-06
  lhost-sendmail-12 lhost-sendmail-18 lhost-sendmail-31 lhost-sendmail-43 lhost-v5sendmail-01
  lhost-v5sendmail-07 lhost-x1-04 lhost-x2-06 lhost-x3-06 lhost-yahoo-02 lhost-yahoo-08
  lhost-yahoo-14 rfc3464-38 rhost-franceptt-07 rhost-godaddy-03 rhost-google-06 rhost-microsoft-01
  rhost-mimecast-01 rhost-outlook-09 rhost-yahooinc-02
account: >
  lhost-postfix-65 lhost-postfix-77
none: >
  arf-15 arf-21 lhost-opensmtpd-04 lhost-opensmtpd-13 lhost-sendmail-55 rfc3464-28 rfc3834-04
