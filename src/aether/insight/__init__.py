"""The questions that the command line and the server ask of a world. Asking changes nothing."""
