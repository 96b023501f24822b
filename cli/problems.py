class Problem(Exception):
    """Something the person at the terminal can put right. The message says what is wrong and what to do."""


NETWORK_ADVICE = "Check your network connection, proxy settings and free disk space, then run the same command again."
