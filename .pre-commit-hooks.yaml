# A commit can break a file that it does not touch, or only delete one, so the hooks always run and take no paths.
- id: adrlint
  name: adrlint
  description: Check decision records and the files that cite them. Blocks only what a commit introduces.
  entry: adrlint check --changed
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: adrlint-fix
  name: adrlint --fix
  description: The same check, after applying the safe fixes for what the commit introduces.
  entry: adrlint check --changed --fix
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
