title: Python
aliases: [py, python3, py3]
extensions: [.py]
fence: python
comment: "#"
default: true
position: 1
prompt_note: It runs on Python 3.11, with numpy and sortedcontainers.
flush_note: Use `print(..., flush=True)`, or call `sys.stdout.flush()`.

packages: [python=3.11, numpy, sortedcontainers]
library_sets:
  # BigCodeBench's ten most used, near the versions that its tasks were written for, and pytest for suites.
  bigcodebench:
    [beautifulsoup4, matplotlib-base=3.7, nltk=3.8, numpy=1.24, pandas=2.0, pytest, pytz, requests,
     scikit-learn=1.3, scipy=1.10, seaborn-base=0.13]
environment:
  PYTHONHASHSEED: "0" # the same order of a set in every run
  PYTHONUTF8: "1"
  PYTHONINTMAXSTRDIGITS: "0"
  OPENBLAS_NUM_THREADS: "1"
setup: [sh, /opt/support/setup.sh]

source: main.py
compile:
  command: [python, /opt/prepared/launch.pyc, compile]
  resident: &forking [python, /opt/prepared/launch.pyc, serve]
  stack_mb: 1024
run:
  command: [python, /opt/prepared/launch.pyc, run]
  resident: *forking
  # A fork has more loaded modules and objects, and it skips most of the interpreter's exit.
  cold_if: >-
    (?x) \bgc\b(?!\s*+\.(?:disable|enable|set_threshold)\b)(?:\s*+\.|[ \t]++(?:as|import)\b)
    | \bmodules\b(?!\[(?:__name__\]|"__main__"\]|"\w++"\][ ]=[ ]))
    | \b(?:meta_path|orig_argv|__subclasses__|getrefcount|getallocatedblocks|__del__|ctypes
    | set(?:trace|profile)|addaudithook)\b
  resident_same_speed: true
  stack_mb: 1024 # a million calls through lru_cache
allowance: {seconds: 0.5, memory_mb: 48} # with numpy
out_of_memory: MemoryError

# By `def`, by a lambda at any depth, or by any assignment at the top level.
defines_function: '(?m)(?:def\s++(?=\w++\s*\()|^[ \t]++(?=\w++[ \t]*=[ \t]*lambda\b)|^(?=\w++[ \t]*=(?!=))){function}\b'
reads_input: '\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0|\bos\.read\b'

managers:
  pip:
    install: [python, managers/with_pip.py]
    folder: /opt/libraries/pip
    environment:
      PYTHONUSERBASE: /opt/libraries/pip
    manifests: {pyproject.toml: [project.name, tool.poetry.name], setup.py: []}
    settings:
      prefix: PIP_
      names: [index-url, extra-index-url, no-index, trusted-host, proxy, cert, client-cert, "*timeout", retries]
      files: [/etc/xdg/pip/pip.conf, /etc/pip.conf, ~/.pip/pip.conf, ~/.config/pip/pip.conf,
        $XDG_CONFIG_HOME/pip/pip.conf, $VIRTUAL_ENV/pip.conf, $PIP_CONFIG_FILE]
      certificates: [REQUESTS_CA_BUNDLE]
library_sources: [conda, pip]
package_names:
  {Crypto: pycryptodome, PIL: pillow, bs4: beautifulsoup4, cv2: opencv, dateutil: python-dateutil, docx: python-docx,
   mpl_toolkits: matplotlib, skimage: scikit-image, sklearn: scikit-learn, yaml: pyyaml}
imports:
  pattern: '(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\w[\w.]*)[ \t]+import\b|import[ \t]+((?:[\w.]+(?:[ \t]+as[ \t]+\w+)?[ \t]*,[ \t]*)*[\w.]+)(?:[ \t]+as[ \t]+\w+)?[ \t]*(?=[;#]|$))'
  item: '(?:^|,)\s*(\w+)'
  probe: import {name}
