"""Cross-encoder inference."""

import os
import sys

# These libraries report usage unless told otherwise before they load. OpenVINO does it from its
# model converter, which it imports if it can, and which nothing here needs.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]
