"""Reading what people type and save: words, text, JSON and TOML."""
