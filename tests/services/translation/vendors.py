"""Loopback servers that hold a client to each vendor's documented contract.

Each translates by `english`, and answers a breach of its contract as the vendor would.
"""

import html
import threading
import time
from contextlib import contextmanager

from flask import Flask, request
from werkzeug.serving import make_server

KEY = "secret-key-1234"
REFUSED = "拒否"
QUOTA_REPLIES = {
    "azure": ({"error": {"code": 403001, "message": "Free quota exceeded"}}, 403),
    "deepl": ({"message": "Quota exceeded"}, 456),
    "openai": ({"error": {"message": "No credit", "code": "insufficient_quota"}}, 429),
}


def english(text):
    return f"en {text.encode().hex()}"


def azure():
    texts = [item["Text"] for item in request.json]
    if request.headers.get("Ocp-Apim-Subscription-Key") != KEY:
        return {"error": {"code": 401000, "message": "Bad credentials"}}, 401
    if request.headers.get("Ocp-Apim-Subscription-Region") != "japaneast":
        return {"error": {"code": 401000, "message": "Bad credentials"}}, 401
    if request.args.to_dict() != {"api-version": "3.0", "from": "ja", "to": "en"}:
        return {"error": {"code": 400035, "message": "Bad language"}}, 400
    if len(texts) > 1_000 or sum(map(len, texts)) > 50_000 or REFUSED in texts:
        return {"error": {"code": 400077, "message": "Too big"}}, 400
    return [{"translations": [{"text": english(text), "to": "en"}]} for text in texts]


def deepl():
    body = request.json
    if request.headers.get("Authorization") != f"DeepL-Auth-Key {KEY}":
        return {"message": "Forbidden"}, 403
    if request.content_length > 128 * 1024:
        return {"message": "Too large"}, 413
    languages = body["source_lang"], body["target_lang"]
    if languages != ("JA", "EN-US") or len(body["text"]) > 50 or REFUSED in body["text"]:
        return {"message": "Bad request"}, 400
    return {"translations": [{"text": english(text)} for text in body["text"]]}


def libretranslate():
    body = request.json
    if "api_key" not in body:
        return {"error": "Please contact the server operator to get an API key"}, 400
    if body["api_key"] != KEY:
        return {"error": "Invalid API key"}, 403
    if (body["source"], body["target"]) != ("ja", "en"):
        return {"error": f"{body['source']} is not supported"}, 400
    if not body["q"]:
        return {"error": "Invalid request: missing q parameter"}, 400
    is_html = body["format"] == "html"
    texts = [html.unescape(text) if is_html else text for text in body["q"]]
    results = [text if text == REFUSED else english(text) for text in texts]
    return {"translatedText": results if is_html else list(map(_styled_after, texts, results))}


def _styled_after(source, translation):
    """LibreTranslate gives plain text the source's last mark and its case."""
    translation += "。" * source.endswith("。")
    return translation.upper() if source.isupper() else translation


def openai():
    body, given = request.json, request.headers.get("Authorization")
    if given != f"Bearer {KEY}":
        return {"error": {"message": f"Incorrect key: {given}", "code": "invalid_api_key"}}, 401
    if body["model"] != "small":
        return {"error": {"message": "No such model", "code": "model_not_found"}}, 404
    if body.keys() != {"model", "messages"}:
        return {"error": {"message": "Unsupported parameter"}}, 400
    text = body["messages"][-1]["content"]
    message = {"role": "assistant", "content": english(text)}
    finish = "length" if text == REFUSED else "stop"
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}


CONTRACTS = {
    "azure": ("/translate", azure),
    "deepl": ("/v2/translate", deepl),
    "libretranslate": ("/translate", libretranslate),
    "openai": ("/chat/completions", openai),
}


class Vendor:
    def __init__(self, name):
        self.name = name
        self.url = None
        self.request_times = []
        # Replies that it gives, one a request, before it goes back to its contract.
        self.script = []
        self.delay = 0
        # If this gives a reply, that is the answer to the request under way.
        self.intercept = lambda: None

    def answer(self):
        self.request_times.append(time.monotonic())
        time.sleep(self.delay)
        if self.script:
            return self.script.pop(0)
        return self.intercept() or CONTRACTS[self.name][1]()

    def settings(self, **changes):
        return {
            "translator": self.name,
            "translator_url": self.url,
            "translator_key": KEY,
            "translator_region": "japaneast",
            "translator_model": "small",
        } | changes


@contextmanager
def running(name):
    vendor = Vendor(name)
    app = Flask(name)
    app.post(CONTRACTS[name][0])(vendor.answer)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    vendor.url = f"http://127.0.0.1:{server.port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield vendor
    finally:
        server.shutdown()
        server.server_close()
