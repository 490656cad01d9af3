project:
  type: website
  output-dir: _docs

execute:
  enabled: false

format:
  html:
    theme: {light: [cosmo, site.scss], dark: [darkly, site.scss]}
    toc: true
    html-math-method: mathml # no script from another site
    mainfont: system-ui, sans-serif
    code-overflow: scroll
    grid: {body-width: 1000px}

website:
  title: depseg
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1
    contents:
      - {href: index.ipynb, text: Home}
      - section: Tutorials
        contents: [tutorials/first-bank.ipynb, tutorials/annotate-a-video.ipynb]
      - section: Manual
        contents:
          - manual/install.ipynb
          - manual/your-data.ipynb
          - manual/whole-operations.ipynb
          - manual/commands.ipynb
          - api.ipynb
          - manual/speed.ipynb
          - manual/mishaps.ipynb
          - manual/contributing.ipynb
      - section: Experiments
        contents: experiments/*.ipynb
      - section: Methods
        contents:
          - methods/overview.ipynb
          - methods/paper.ipynb
          - methods/dense.ipynb
          - methods/refined.ipynb
          - methods/segmenter.ipynb
          - methods/registry.ipynb
          - methods/check.ipynb
          - methods/video.ipynb
          - methods/suggest.ipynb
      - section: Stages
        contents:
          - stages/field_of_view.ipynb
          - stages/tokens.ipynb
          - stages/encoded.ipynb
          - stages/templates.ipynb
          - stages/prompts.ipynb
          - stages/proposals.ipynb
          - stages/edges.ipynb
          - stages/prediction.ipynb
          - stages/quality.ipynb
          - stages/flow.ipynb
      - section: The bank
        contents: bank/*.ipynb
      - section: Fitted methods
        contents: methods/fitted/*.ipynb
      - section: Models
        contents: models/*.ipynb
      - section: Evaluation
        contents: evaluation/*.ipynb
      - section: Files and data sets
        contents:
          - core.ipynb
          - auto: io/*.ipynb
          - auto: io/formats/*.ipynb
      - section: Reports
        contents: reports/*.ipynb
      - section: Applications
        contents:
          - auto: apps/*.ipynb
          - auto: apps/commands/*.ipynb
      - section: Runs
        contents: runs/*.ipynb
      - section: Studies
        contents: studies/*.ipynb
      - section: Widgets
        contents:
          - auto: widgets/*.ipynb
          - auto: widgets/annotator/*.ipynb
          - auto: widgets/reviewer/*.ipynb
          - auto: widgets/explorer/*.ipynb
