"""Every stored format of a wiki: pages, lines, the log, events and evidence, and how each merges."""
