"""Which beliefs are false, and what is so instead. What cannot be shown to be false is left unmarked."""
