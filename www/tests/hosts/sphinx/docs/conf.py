import os
import sys

sys.path.insert(0, os.path.abspath(".."))
project = "mylib"
extensions = ["sphinx.ext.autodoc"]
html_theme = os.environ["THEME"]
html_theme_options = {"navigation_with_keys": True}
