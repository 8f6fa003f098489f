"""Opening the course in JupyterLab: a student's copies, the server, its settings and its plugin."""
