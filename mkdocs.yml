site_name: subgame
site_description: "Game theory, solved: exact, checked, explained and drawn."
site_dir: build/manual
use_directory_urls: false
strict: true
theme:
  name: readthedocs
  highlightjs: false
exclude_docs: "*.py"
hooks: [docs/hooks.py]
validation:
  omitted_files: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            separate_signature: true
            docstring_section_style: list
            heading_level: 3
nav:
  - index.md
  - tutorial.md
  - How to:
      - working.md
      - beliefs.md
      - many-players.md
      - continuous.md
      - alike.md
      - parameters.md
      - populations.md
      - fitting.md
      - large-games.md
      - holdem.md
      - search.md
      - playing.md
      - repeated.md
      - loops.md
      - bargaining.md
      - coalitions.md
      - pictures.md
      - page.md
      - files.md
      - coming-from.md
  - Reference:
      - concepts.md
      - game-format.md
      - command-line.md
      - python.md
      - reference.md
      - glossary.md
      - limits.md
      - performance.md
      - architecture.md
