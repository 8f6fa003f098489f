# Publishes the browser edition on GitHub Pages. docs/browser.md has the steps.
name: Publish the site
on:
  push:
  workflow_dispatch:
permissions:
  contents: read
concurrency:
  group: pages-${{ github.ref }}
jobs:
  build:
    # A push publishes only from the default branch, and only once Pages is turned on.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.repository.has_pages && github.ref_name == github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make site LESSONS="$LESSONS"
        env:
          LESSONS: ${{ vars.LESSONS || 'notebooks' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
