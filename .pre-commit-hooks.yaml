- id: reprlint
  name: reprlint
  description: Finds reprs that hang, crash or change a traced program, in the changed files.
  language: python
  entry: reprlint scan --force-exclude
  types_or: [python, jupyter]
  require_serial: true # it uses every core itself
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: reprlint-fix
  name: reprlint-fix
  description: Mends recursions and lookups in the changed files.
  language: python
  entry: reprlint fix --force-exclude
  types: [python]
  require_serial: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: reprlint-exclude
  name: reprlint-exclude
  description: Keeps the committed exclude list current.
  language: python
  entry: reprlint scan --tracked-only --quiet -o .reprlint-exclude
  # One scan of the whole project: a change to a base, or a deleted file, affects other entries,
  # and pre-commit would split a long list of names over several calls.
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
