"""One table of commands, serving mail and the command line alike."""
