"""The frame around the pages: window, sidebar, banners and saving."""
