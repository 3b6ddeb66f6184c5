- id: cluster-yaml
  name: cluster-yaml
  description: Check kOps and Cluster API manifests.
  entry: cluster-yaml check
  # The command is installed beforehand: npm cannot build a package that it installs globally from git.
  language: system
  files: \.(ya?ml|tmpl|tpl|gotmpl|j2|tftpl)$
  # A changed file is judged together with the rest of its cluster.
  pass_filenames: false
