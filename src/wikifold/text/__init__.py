"""Text as people save it: encodings, front matter and inline markup."""
