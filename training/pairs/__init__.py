"""Fine-tunes the judge, which is the model behind `default`. See docs/judge.md."""
