"""What the menus do. Each command is a function of the main window; `ui/menus` lists them."""
