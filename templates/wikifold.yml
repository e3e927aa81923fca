# wikifold's settings. Each one is optional; remove the # to change it.
version: 2

# wiki: docs/wiki              # the wiki's folder, if it is not the top of the repository
# inbox: [Meetings, Daily]     # the folders that hold notes; add one with `wikifold init --inbox`
# folders: {people: People}    # where people, entities and themes have their pages
# page_names: names            # new pages are Jane Doe.md, not jane-doe.md
# links: markdown              # or wikilinks, or none; `wikifold links` converts the lines you have
# scope: personal              # copied into each Review Fold event
# target: research

# self: [Your Name]            # these people get no lines
# home: Your Organisation      # takes the matters that have no other page
# ignore: [Some Name]          # never propose a page for these
# confidential_terms: [Project Heron]

# model: builtin               # or a litellm name; keys and endpoints never go in this file
# date_order: dmy              # how to read 03/04/2026: dmy or mdy
# roster_limit: 8              # up to this many participants all get a page
# match_limit: 3               # pages matched from the text that fold without a review
# new_pages: recurring         # propose no page for a name in passing until it comes back
# lines_per_page: 15           # the most lines that one note gives one page
# kinds: [decisions, ideas]    # more kinds of page: also facts, preferences, references
# sections: {people: [Notes]}  # your own headings for the log section

# branch: main                 # fold on this branch only
# background: true             # a commit does not wait for a model
# fold_in: ci                  # leave all folding to CI
# push: true                   # the hooks also push and open pull requests
# max_pull_requests: 10        # reviews that are open at once; the rest wait their turn
# labels: [wikifold]
# reviewers: [some-login]
