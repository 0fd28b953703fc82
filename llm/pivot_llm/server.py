"""A model behind any server that speaks OpenAI's Chat Completions."""

import base64
import re
from functools import lru_cache
from typing import Any
from urllib.parse import unquote, urlsplit

from pivot.consultation import LlmOptions
from pivot.errors import MissingExtraError, PivotError
from pivot_llm.request import NoAnswerError, Reply, Request, one_line

try:
    import openai
except ImportError as error:
    raise MissingExtraError("a language model on a server", "llm") from error

RETRIES = 2  # The SDK backs off and tries again after a rate limit, a time-out or a server's fault.
CONNECT_SECONDS = 5.0
# Servers differ in what they take. These parts of a request can go, each known by its words in an error.
OPTIONAL = {
    "sound": r"audio",
    "response_format": r"response_format|schema|grammar",
    "max_tokens": r"max_tokens",
}
REJECTED = (400, 415, 422)
LOOPBACK = ("localhost", "127.0.0.1", "::1")
MIN_SECRET = 8  # Characters. A shorter key is a placeholder, and hiding it would garble ordinary words.


class ServerModel:
    """Sends requests to one address and nowhere else, and learns which optional parts it rejects."""

    def __init__(self, name: str, url: str, key: str, key_variable: str | None, options: LlmOptions) -> None:
        if not (key.isascii() and key.isprintable()):
            raise PivotError(f"{key_variable} holds characters that no key has")
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
            self._client = openai.OpenAI(
                base_url=url,
                api_key=key or "none",
                max_retries=RETRIES,
                timeout=openai.Timeout(options.timeout, connect=min(CONNECT_SECONDS, options.timeout)),
                # Neither a redirect nor a proxy may carry frames off this machine behind the user's back.
                http_client=openai.DefaultHttpxClient(
                    follow_redirects=False, trust_env=parts.hostname not in LOOPBACK
                ),
            )
        except ValueError:
            raise PivotError("a language model's address must look like http://localhost:8000/v1") from None
        self.name, self.address, self.server = name, url, parts.netloc.rpartition("@")[2]
        self._secrets = [s for s in (key, unquote(parts.password or ""), parts.query) if len(s) >= MIN_SECRET]
        self._key_variable, self._options = key_variable, options
        self._unsupported: set[str] = set()

    def answer(self, request: Request) -> Reply:
        """Ask, leaving out one optional part after another for as long as the server rejects the request."""
        held = {
            "sound": request.sound and request.picture,
            "response_format": request.shape,
            "max_tokens": True,
        }
        optional = [part for part in OPTIONAL if held[part]]
        left_out = [part for part in optional if part in self._unsupported]
        blamed: list[str] = []
        while True:
            try:
                reply = self._reply(self._send(request, left_out), left_out)
            except openai.APIStatusError as error:
                rest = [part for part in optional if part not in left_out]
                named = [part for part in rest if re.search(OPTIONAL[part], error.message, re.IGNORECASE)]
                # A server that cannot hear may report that as its own fault.
                deaf = error.status_code == 500 and "sound" in rest
                if not (rest and error.status_code in REJECTED) and not deaf:
                    raise self._explained(error) from None
                left_out.append((named or rest)[0])
                blamed += named[:1]
            except openai.APITimeoutError:
                reason = f"{self.server} gave no reply in {self._options.timeout:g} s; see --llm-timeout"
                raise NoAnswerError(reason, lasting=True) from None
            except openai.APIConnectionError:
                raise NoAnswerError(f"cannot reach {self.server}", lasting=True) from None
            except (openai.APIError, ValueError, AttributeError, LookupError, TypeError):
                raise NoAnswerError(f"what {self.server} sent is not a chat completion") from None
            else:
                self._unsupported.update(blamed, left_out[-1:])
                return reply

    def _send(self, request: Request, left_out: list[str]) -> "openai.types.chat.ChatCompletion":
        content: list[dict[str, Any]] = []
        if request.picture:
            url = f"data:image/jpeg;base64,{base64.b64encode(request.picture).decode()}"
            content.append({"type": "image_url", "image_url": {"url": url}})
        if request.sound and "sound" not in left_out:
            sound = {"data": base64.b64encode(request.sound).decode(), "format": "wav"}
            content.append({"type": "input_audio", "input_audio": sound})
        body: dict[str, Any] = {
            "model": self.name,
            "messages": [
                {"role": "system", "content": request.instructions},
                {"role": "user", "content": [*content, {"type": "text", "text": request.prompt}]},
            ],
        }
        if request.shape and "response_format" not in left_out:
            schema = {"name": request.stage, "strict": True, "schema": request.shape.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        if "max_tokens" not in left_out:
            body["max_tokens"] = self._options.max_tokens
        completion: openai.types.chat.ChatCompletion = self._client.chat.completions.create(**body)
        return completion

    def _reply(self, completion: "openai.types.chat.ChatCompletion", left_out: list[str]) -> Reply:
        choice, usage = completion.choices[0], completion.usage
        return Reply(
            text=self._without_secrets(choice.message.refusal or choice.message.content or ""),
            refused=bool(choice.message.refusal) or choice.finish_reason == "content_filter",
            cut_off=choice.finish_reason == "length",
            left_out=left_out,
            input_tokens=usage.prompt_tokens if usage else None,
            output_tokens=usage.completion_tokens if usage else None,
        )

    def _explained(self, error: "openai.APIStatusError") -> NoAnswerError:
        status = f"HTTP {error.status_code}"
        if error.status_code in (401, 403):  # The server's own words may quote part of the key.
            advice = f"check {self._key_variable}" if self._key_variable else "name a variable that holds one"
            return NoAnswerError(f"{self.server} did not accept the key ({status}); {advice}", lasting=True)
        what = "is limiting requests" if error.status_code == 429 else "could not answer"
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        reason = f"{self.server} {what} ({status}): {one_line(self._without_secrets(str(said)))}"
        return NoAnswerError(reason, lasting=error.status_code == 404)

    def _without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text.encode(errors="replace").decode()  # JSON can carry half a character, which UTF-8 cannot.


# A batch keeps its connections, and what it has learnt of the server, from one clip to the next.
server_model = lru_cache(maxsize=8)(ServerModel)
