project:
  type: website
  output-dir: _docs

execute:
  enabled: false

metadata-files: [_sidebar.yml] # tools/pages.py lists the notebooks there, folder by folder

format:
  html:
    theme: {light: [cosmo, site.scss], dark: [darkly, site.scss]}
    toc: true
    html-math-method: mathml # no script from another site
    mainfont: system-ui, sans-serif
    code-overflow: wrap # only in windows too narrow for 120 columns
    grid: {sidebar-width: 220px, body-width: 1100px, margin-width: 150px, gutter-width: 1rem}

website:
  title: depseg
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1
