"""The translation service: into English, through a back end of the operator's choice."""

import os

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
