name: fda
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - charset-normalizer>=3.3
  - filelock>=3.13
  - jinja2>=3.1
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - mistune>=3
  - nbgrader>=0.9.5,<0.10
  - nbval>=0.11
  - nh3>=0.3
  - numpy>=2.2
  - pandas>=3.0
  - pygments>=2.17
  - python-dateutil>=2.9
  - rich>=13
  - scikit-learn>=1.8
  - scipy>=1.15
  - pip
  - pip:
      - --editable .
