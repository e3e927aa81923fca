# Only `check` is offered. The framework stashes unstaged edits around its post-commit stage too,
# and a fold committed there can make those edits vanish.
- id: wikifold-check
  name: wikifold check
  description: Refuse a staged note that has broken front matter or holds an API key.
  entry: wikifold check --staged
  language: python
  files: (^|/)inbox/
  pass_filenames: false
  stages: [pre-commit]
