# Paths are relative to nbs/: tools/docs.py renders a processed copy of that folder,
# and expands the sidebar's patterns in the order of the file names.
project:
  type: website
  output-dir: _docs

execute:
  enabled: false

lang: en-GB

format:
  html:
    theme: [default, site.scss]
    html-math-method: mathml
    html-table-processing: none
    highlight-style: github
    code-overflow: scroll
    toc: true
    toc-depth: 3
    grid:
      sidebar-width: 290px
      body-width: 840px
      margin-width: 220px

website:
  title: lstm_ts
  search: true
  page-navigation: true
  sidebar:
    style: docked
    contents:
      - text: Home
        href: index.ipynb
      - section: "Part 1: From a table to a verdict"
        contents: [basics/*.ipynb]
      - section: "Part 2: Forecasting"
        contents: [forecasting/*.ipynb]
      - section: "Part 3: In practice"
        contents: [practice/*.ipynb]
      - section: Case studies
        contents: [cases/*.ipynb]
      - section: Reference
        contents:
          - reference/0[12]_*.ipynb
          - reference/reading.ipynb
          - reference/saving.ipynb
          - reference/0[3-9]_*.ipynb
          - reference/datasets.ipynb
          - section: Inside the library
            contents:  # every other page: all but da*, rea* and sa*
              - reference/[a-c]*.ipynb
              - reference/d[!a]*.ipynb
              - reference/[e-q]*.ipynb
              - reference/re[!a]*.ipynb
              - reference/r[!e]*.ipynb
              - reference/s[!a]*.ipynb
              - reference/[t-z]*.ipynb
