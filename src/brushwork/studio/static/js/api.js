// Talking to the studio's server. A packet is a 32-bit length, a JSON header of that length, then raw bytes.

export const OFFLINE = "The studio is not running. Start it to carry on.";

export const isOffline = ({ message }) => message === OFFLINE;

export function pack(header, ...payload) {
  const parts = [new TextEncoder().encode(JSON.stringify(header)), ...payload.filter(Boolean)];
  const packet = new Uint8Array(parts.reduce((length, part) => length + part.length, 4));
  new DataView(packet.buffer).setUint32(0, parts[0].length, true);
  parts.reduce((start, part) => (packet.set(part, start), start + part.length), 4);
  return packet;
}

export function unpack(buffer, start = 0) {
  const length = new DataView(buffer).getUint32(start, true);
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, start + 4, length)));
  return [header, new Uint8Array(buffer, start + 4 + length)];
}

/** Resolves to the answer as a blob, or throws the server's one-line message. A plain object as `body` is sent as JSON. */
export async function call(method, path, body) {
  const content = body?.constructor === Object ? JSON.stringify(body) : body;
  const offline = () => Promise.reject(new Error(OFFLINE));
  const response = await fetch(`api/${path}`, { method, body: content }).catch(offline);
  const answer = await response.blob().catch(offline);
  if (!response.ok) throw Object.assign(new Error(await answer.text()), { status: response.status });
  return answer;
}

export const callForJson = async (...request) => JSON.parse(await (await call(...request)).text());
export const callForPacket = async (...request) => unpack(await (await call(...request)).arrayBuffer());

/** A socket whose packets go to `handlers[header.type](header, payload)`. */
export function openSocket(path, handlers) {
  const socket = new WebSocket(`ws://${location.host}/api/${path}`);
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => {
    const [header, payload] = unpack(data);
    handlers[header.type](header, payload);
  };
  return socket;
}

/** Closes a socket and ignores whatever it still has to say. */
export function hangUp(socket) {
  socket.onmessage = socket.onclose = null;
  socket.close();
}
