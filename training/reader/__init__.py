"""Fine-tunes the reader. See docs/reader.md."""
