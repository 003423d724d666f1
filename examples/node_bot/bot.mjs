// A random bot with no SDK: a socket and a stock msgpack library.
//
// Play it:  npm install && node bot.mjs boomboom [HOST [PORT]]

import { once } from "node:events";
import { connect } from "node:net";
import { decodeMultiStream, encode } from "@msgpack/msgpack";

const [game = "boomboom", host = "localhost", port = 7701] = process.argv.slice(2);
const socket = connect({ host, port, noDelay: true });
const replies = decodeMultiStream(socket);

async function call(method, params) {
  socket.write(encode([0, 0, method, [params]])); // one request at a time, so any id will do
  const [kind, , error, result] = (await replies.next()).value ?? [];
  if (kind !== 1) throw new Error("the hub closed the connection");
  if (error) throw new Error(error[1]);
  return result;
}

try {
  await once(socket, "connect");
  await call("hello", { protocol: 1, name: `node-${process.pid}` });
  const { table } = await call("seek", { game });
  let state;
  while ((state = await call("wait", { table })).status === "playing") {
    const move = state.legal[Math.floor(Math.random() * state.legal.length)];
    await call("move", { table, revision: state.revision, move });
  }
  console.log(state.result?.text ?? "The table was closed.");
} catch (error) {
  console.error(error.message || `no hub is running at ${host}:${port}`);
  process.exitCode = 1;
}
socket.destroy();
