"""Makes and changes action games with words. Each genre has its recipe in its own folder."""
