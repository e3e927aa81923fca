"""The wiki as a page in a browser, and as a copy for people who must not see the inbox."""
