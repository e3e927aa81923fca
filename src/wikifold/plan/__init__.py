"""A Plan is one commit as data, and the gate checks every one."""
