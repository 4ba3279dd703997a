# Publishes the course as a site on GitHub Pages, with any tables in a folder `course`. It has not been tried on GitHub.
# In the repository's settings, choose Pages → Source → GitHub Actions. Then run it from the Actions tab.
name: Publish the site

on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install .
      - run: if [ -d course ]; then dtviz site course -o _site; else dtviz site -o _site; fi
      - uses: actions/upload-pages-artifact@v5
      - id: deployment
        uses: actions/deploy-pages@v5
