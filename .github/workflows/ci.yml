name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      CHROMIUM: /usr/bin/google-chrome # the runner's Chromium is a snap, which cannot read a temporary profile
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/coursewright/models
          key: models-${{ hashFiles('jobs/encoder/**', 'jobs/reading/models.py') }}
      - run: bash .ci/run

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: printf 'DOMAIN=localhost\nSTORE_PASSWORD=%s\nCOURSEWRIGHT_SECRET_KEY=%s\n' "$(openssl rand -hex 24)" "$(openssl rand -hex 24)" > .env
      - run: docker compose build
      - run: docker compose up --detach --scale web=2
      - run: curl --insecure --fail --retry 40 --retry-delay 3 --retry-all-errors https://localhost/health
      - if: failure()
        run: docker compose logs
