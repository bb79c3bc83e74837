"""What fine-tuning the reader and the judge have in common."""
