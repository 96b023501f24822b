"""Research agents. They read a library and arXiv, and write nothing but a report and proposals."""
