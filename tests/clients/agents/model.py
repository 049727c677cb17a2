"""A model on loopback that makes the one tool call it is told to, in each agent's own protocol."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Model(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.plan(None)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def plan(self, tool, **arguments):
        self._tool, self._arguments = tool, arguments
        # The requests that offered Becki's tools. An agent makes others, to name a conversation.
        self.requests = []

    def answer(self, path, request):
        offered = [own for own in _tools_in(request.get("tools")) if "becki_" in own["name"]]
        call = None
        if offered:
            self.requests.append(request)
        if offered and len(self.requests) == 1:
            call = next((own for own in offered if own["name"].endswith(self._tool)), None)
        speak = _responses if "responses" in path else _chat if "chat" in path else _gemini
        return speak(call, self._arguments)

    def tools_offered(self):
        names = (own["name"] for own in _tools_in(self.requests[0]["tools"]))
        return {name[name.rindex("becki_") :] for name in names if "becki_" in name}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in self.server.answer(self.path, request):
            self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


def _tools_in(tools):
    for tool in tools or []:
        if tool.get("type") == "namespace":
            yield from ({"namespace": tool["name"], "name": own["name"]} for own in tool["tools"])
        else:
            declared = tool.get("functionDeclarations") or [tool.get("function", tool)]
            yield from ({"name": own.get("name", "")} for own in declared)


def _responses(call, arguments):
    item = {"type": "message", "role": "assistant"}
    item["content"] = [{"type": "output_text", "text": "Done."}]
    if call:
        item = {"type": "function_call", "call_id": "1", "arguments": json.dumps(arguments), **call}
    return [
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "1"}},
    ]


def _chat(call, arguments):
    delta, reason = {"content": "Done."}, "stop"
    if call:
        function = call | {"arguments": json.dumps(arguments)}
        delta = {"tool_calls": [{"index": 0, "id": "1", "type": "function", "function": function}]}
        reason = "tool_calls"
    return [{"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}]


def _gemini(call, arguments):
    part = {"functionCall": call | {"args": arguments}} if call else {"text": "Done."}
    return [
        {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
    ]
