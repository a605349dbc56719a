name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    env:
      # The image sets no locale, and Java 17 then cannot name files outside ASCII.
      LANG: C.UTF-8
    steps:
      # Before the checkout, which needs git to make a repository.
      - name: Install a JDK and Maven
        run: |
          apt-get update -q
          apt-get install -qy --no-install-recommends ca-certificates git maven openjdk-17-jdk-headless
      - uses: actions/checkout@v5
      - name: Install micromamba
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
          post-cleanup: none
      - name: Test
        run: bash .ci/run
