- id: cluster-yaml
  name: cluster-yaml
  description: Check kOps and Cluster API manifests.
  # A commit may delete the last manifest.
  entry: cluster-yaml check --only-new --allow-empty
  # The command is installed beforehand: npm cannot build a package that it installs globally from git.
  language: system
  # A changed file is judged together with the rest of its cluster.
  pass_filenames: false
  # pre-commit does not match deleted files, and deleting an object can be a hazard.
  always_run: true
  # Warnings do not fail the hook, and pre-commit hides the output of one that passes.
  verbose: true
