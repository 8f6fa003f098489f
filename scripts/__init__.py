"""Tools for those who work on the course. Run each as `python -m scripts.NAME`."""
