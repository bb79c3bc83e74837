"""The reader: a fine-tuned model that reads an answer with its sources. See docs/reader.md."""
