"""The browser edition: the lessons as a static JupyterLite site. See docs/browser.md."""

from scripts.venvs import ROOT

SETTINGS = ROOT / "site"
BUILT = ROOT / "dist" / "site"
