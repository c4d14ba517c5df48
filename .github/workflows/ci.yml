name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    container: debian:bookworm
    strategy:
      matrix:
        java: [17, 25]
    steps:
      - run: apt-get update && apt-get install --yes git maven
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: git config --global --add safe.directory "$PWD" && bash .ci/run
