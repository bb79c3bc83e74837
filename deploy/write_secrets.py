"""Prints the `.env` file that docker compose needs, with fresh secrets."""

import secrets

print("# Any other YUENI_* setting that you add here reaches the gateway and the workers.")
print(f"YUENI_API_KEY={secrets.token_hex(24)}")
print(f"REDIS_PASSWORD={secrets.token_hex(24)}")
