"""The fine-tuned model that judges pairs for `default`. See docs/judge.md."""
