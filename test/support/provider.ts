import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { chatAnswer, chatChunks, inPieces } from "./chat-wire.js";

export const sse = (data, event?) =>
  `${event ? `event: ${event}\n` : ""}data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;

export function sendJson(response, body, status = 200, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

export function openStream(response) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return response;
}

/** Events that have a `type` are named after it, as the Responses and Anthropic APIs do. */
export function sendEvents(response, events) {
  openStream(response);
  for (const event of events) response.write(sse(event, event.type));
  response.end();
}

/** A provider on loopback. It keeps what it was sent, and answers as the test last told it to. */
export async function startProvider() {
  const provider = {
    url: "",
    requests: [],
    handler: undefined,
    /** `handler(request, response)`, where the request has `method`, `url`, `headers`, `bytes`, `text` and `body`. */
    handle(handler) {
      provider.requests.length = 0;
      provider.handler = handler;
    },
    /** Answers chat requests with this text or message, whole or streamed as they ask. */
    say(message, split = inPieces) {
      provider.handle(({ body }, response) =>
        body?.stream ? sendEvents(response, chatChunks(message, split)) : sendJson(response, chatAnswer(message)),
      );
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  const server = createServer(async (incoming, response) => {
    const bytes = await buffer(incoming).catch(() => Buffer.alloc(0));
    const text = bytes.toString();
    const { method, url, headers } = incoming;
    const request = { method, url, headers, bytes, text, body: parsed(text) };
    provider.requests.push(request);
    await provider.handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  provider.url = `http://127.0.0.1:${server.address().port}/v1`;
  provider.say("Hello.");
  return provider;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
