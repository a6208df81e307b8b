import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A server on loopback for the length of a test. */
export async function serve(handle) {
  const server = createServer(async (request, response) =>
    handle(request, await text(request).catch(() => ""), response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** Stands between two peers, so that a test can watch the path, break it, and move its far end. */
export async function layCable() {
  const cable = {
    url: "",
    target: undefined,
    /** `lose-replies` delivers a message and then drops the connection. */
    state: "up",
    rewriteReply: (reply) => reply,
    delivered: [],
    pushedIds: () =>
      cable.delivered
        .filter(({ path }) => path === "/v1/push")
        .flatMap(({ body }) => JSON.parse(JSON.parse(body).message).fingerprints.map(({ id }) => id)),
  };
  cable.url = await serve(async ({ url: path }, body, response) => {
    try {
      if (!cable.target || cable.state === "cut") throw new Error("cut");
      const answer = await fetch(cable.target + path, { method: "POST", body });
      const reply = await answer.text();
      cable.delivered.push({ path, body, reply });
      if (cable.state === "lose-replies") throw new Error("lost");
      response.writeHead(answer.status).end(cable.rewriteReply(reply));
    } catch {
      response.destroy();
    }
  });
  return cable;
}
