# `./run manual` builds this.
site_name: Icebreaker
docs_dir: ../build/manual/pages
site_dir: ../build/manual/site
exclude_docs: |
  mkdocs.yml
  __pycache__/
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}
use_directory_urls: false
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [../build/python]
          options:
            allow_inspection: false
            docstring_style: null
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            line_length: 80
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
nav:
  - Home: README.md
  - Getting started:
      - docs/install.md
      - docs/concepts.md
      - docs/tutorial-cpp.md
      - docs/tutorial-python.md
      - docs/tutorial-class.md
      - docs/play.md
  - Rating bots:
      - docs/ladder.md
      - docs/analysis.md
      - docs/submissions.md
      - docs/agents.md
      - docs/opponents.md
  - Bots in C++:
      - docs/bots.md
      - docs/sdk.md
      - docs/submit.md
  - Python:
      - docs/python.md
      - docs/environments.md
      - docs/observations.md
      - docs/policies.md
      - docs/python-bots.md
      - docs/api.md
  - Tuning and training:
      - docs/tune.md
      - docs/train.md
      - docs/teacher.md
  - Server, screen and sound:
      - docs/serve.md
      - docs/screen.md
      - docs/sound.md
      - docs/blind.md
  - The project:
      - docs/formats.md
      - docs/measurements.md
      - docs/architecture.md
      - CHANGELOG.md
