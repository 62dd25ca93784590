# docs/workflow.md shows how to use these. They have the same dependencies, so that pre-commit builds one environment.
- id: cfn-lists-check
  name: cfn-lists check
  description: Finds what would stop a template from expanding or deploying
  entry: cfn-lists check --stand-ins
  language: python
  additional_dependencies: [".[lint]"]
  files: &templates (?i)template.*\.(json|ya?ml)$|\.template$
  # One run sees all the files, and so can match an import with its export.
  require_serial: true

- id: cfn-lists-lint
  name: cfn-lists lint
  description: Runs cfn-lint on the expansion, and reports each finding at its line in the source
  entry: cfn-lists lint
  language: python
  additional_dependencies: [".[lint]"]
  files: *templates
  require_serial: true

# The scanner must be on PATH, or among `additional_dependencies`. For another, set `args`, and end them with `--`.
- id: cfn-lists-scan
  name: cfn-lists scan
  description: Runs a security scanner on the expansion, and reports each finding at its line in the source
  entry: cfn-lists scan
  args: [--, checkov, -d, "{}", --skip-download, -o, sarif, --output-file-path, "{out}", --]
  language: python
  additional_dependencies: [".[lint]"]
  files: *templates
  require_serial: true
