import { STATUS_CODES } from "node:http";
import { DefaultRestOptions, type RESTOptions, type ResponseLike } from "discord.js";
import { getGlobalDispatcher, Headers, type RequestInit, Response } from "undici";

const USED_HEADERS = /^(content-type|retry-after|x-ratelimit-)/i;

/**
 * How discord.js puts a JSON request on the wire. Its own way builds a stream and every header
 * for each empty reply, which costs a fifth of the bot's throughput.
 */
export const makeRequest: RESTOptions["makeRequest"] = (url, init) => {
  const { body, headers, method } = init;
  if (method !== "POST" || typeof body !== "string" || !isPlain(headers)) {
    return DefaultRestOptions.makeRequest(url, init);
  }
  return post(new URL(url), headers, body, init.signal);
};

function isPlain(headers: RequestInit["headers"]): headers is Record<string, string> {
  return headers?.constructor === Object;
}

function post(
  { origin, pathname, search }: URL,
  headers: Record<string, string>,
  body: string,
  signal: RequestInit["signal"],
): Promise<ResponseLike> {
  return new Promise((resolve, reject) => {
    const reply = { status: 0, headers: new Headers() };
    const chunks: Buffer[] = [];
    let abort: ((reason: Error) => void) | undefined;
    signal?.addEventListener("abort", () => (abort ?? reject)(signal.reason));

    getGlobalDispatcher().dispatch(
      { origin, path: pathname + search, method: "POST", headers, body },
      {
        onConnect(abortRequest) {
          abort = abortRequest;
          if (signal?.aborted) abort(signal.reason);
        },
        onHeaders(status, raw) {
          reply.status = status;
          for (let at = 0; at < raw.length; at += 2) {
            const name = String(raw[at]);
            if (USED_HEADERS.test(name)) reply.headers.append(name, String(raw[at + 1]));
          }
          return true;
        },
        onData: (chunk) => chunks.push(chunk) > 0,
        onComplete() {
          const { status } = reply;
          if (status === 204) resolve({ ...NO_CONTENT, headers: reply.headers });
          else
            resolve(
              new Response(Buffer.concat(chunks), { ...reply, statusText: STATUS_CODES[status] }),
            );
        },
        onError: reject,
      },
    );
  });
}

const NO_CONTENT = {
  ok: true,
  status: 204,
  statusText: "No Content",
  body: null,
  bodyUsed: false,
  arrayBuffer: async () => new ArrayBuffer(0),
  text: async () => "",
  json: async () => null,
};
