# The tools are those of `pip install -e ".[test]"`, so that their versions are CI's.
repos:
  - repo: local
    hooks:
      - {id: ruff, name: ruff, entry: ruff check --fix --force-exclude, language: system, types: [python]}
      - {id: format, name: ruff format, entry: ruff format --force-exclude, language: system, types: [python]}
      - {id: mypy, name: mypy, entry: mypy migrate, language: system, files: ^migrate/, pass_filenames: false}
      - {id: imports, name: imports run one way, entry: lint-imports --no-cache, language: system, files: ^migrate/, pass_filenames: false}
      - {id: quick, name: quick tests, entry: .ci/quick, language: system, pass_filenames: false, stages: [pre-push]}
