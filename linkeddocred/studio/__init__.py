"""Run a Label Studio server, send it tasks and fetch its answers."""
