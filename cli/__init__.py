"""The `coursewright` command: it provisions, wires and supervises the processes."""
