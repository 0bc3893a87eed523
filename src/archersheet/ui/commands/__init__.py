"""What the menus do. Each command is a function of the main window; `ui/actions.py` lists them."""
