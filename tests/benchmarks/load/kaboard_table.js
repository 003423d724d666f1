// Two players and any watchers at one kaboard table, each on a connection of their own.
// They make the requests of `meter.client`:
//   sdk    `move` with `wait`, on the RPC port
//   pushed `move` on the RPC port, with every state pushed
//   page   the same in an encrypted WebSocket, and it follows its inbox and watches its table
// A page asks for the `log` after each move if `meter.showsLog`, and otherwise when the game ends.
// Release 1.1 gets its own clients' requests: no `wait` in `move`, no `skip_watched`, no encryption,
// and `log` after each move on any screen.

const net = require("node:net");
const { Packr } = require("msgpackr");
const nacl = require("tweetnacl");
const WebSocket = require("ws");

const codec = new Packr({ useRecords: false });
const ignore = () => {};

/** Hands over each whole message, and returns the bytes that are left. */
function eachMessage(bytes, receive) {
  let messages;
  let rest = null;
  try {
    messages = codec.unpackMultiple(bytes);
  } catch (error) {
    if (!error.incomplete) throw error;
    messages = error.values ?? [];
    rest = bytes.subarray(error.lastPosition);
  }
  for (const message of messages) receive(message);
  return rest;
}

/** Each of these two opens a connection, and gives the function that sends on it. */
function rpcPort(port, meter, receive) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true });
  let unread = null;
  socket.on("data", (bytes) => {
    meter.bytes += bytes.length;
    unread = eachMessage(unread ? Buffer.concat([unread, bytes]) : bytes, receive);
  });
  socket.on("close", () => meter.fail("the hub hung up"));
  return (message) => socket.write(message);
}

async function webSocket(port, meter, receive) {
  const keys = meter.earlier ? null : nacl.box.keyPair();
  const query = keys ? `?key=${Buffer.from(keys.publicKey).toString("hex")}` : "";
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws${query}`);
  socket.on("close", () => meter.fail("the hub hung up"));
  const hubKey = await new Promise((opened) => socket.once(keys ? "message" : "open", opened));
  const key = keys && nacl.box.before(hubKey, keys.secretKey);
  const [ours, theirs] = [nonces(0), nonces(1)];
  socket.on("message", (bytes) => {
    meter.bytes += bytes.length;
    receive(codec.unpack(key ? nacl.box.open.after(bytes, theirs(), key) : bytes));
  });
  return (message) => socket.send(key ? nacl.box.after(message, ours(), key) : message);
}

function nonces(first) {
  const nonce = Buffer.alloc(nacl.box.nonceLength);
  let count = first;
  return () => {
    nonce.writeUInt32BE(count, nonce.length - 4);
    count += 2;
    return nonce;
  };
}

async function connect(port, name, meter, see) {
  const awaited = new Map();
  const send = await (meter.client === "page" ? webSocket : rpcPort)(port, meter, receive);
  let lastId = 0;

  function call(method, params) {
    send(codec.pack([0, ++lastId, method, [params]]));
    return new Promise((answered) => awaited.set(lastId, answered));
  }

  function receive(message) {
    if (message[0] === 2) return message[1] === "state" && see(message[2][0], call);
    const [, id, error, result] = message;
    if (error) meter.fail(error);
    awaited.get(id)(result);
    awaited.delete(id);
  }

  await call("hello", { protocol: 1, name, push: meter.client !== "sdk", scenes: meter.scenes });
  const inbox = meter.earlier ? { follow: true } : { follow: true, skip_watched: true };
  if (meter.client === "page") await call("inbox", inbox);
  return call;
}

/** A player who is pushed each state. */
function pushed(meter, onGameOver) {
  let newest, sentAt;
  let since = 0;
  return ({ table, revision, ply, legal, status }, call) => {
    if (revision === newest) return;
    newest = revision;
    if (sentAt) meter.moved(sentAt);
    sentAt = null;
    const readsLog = meter.showsLog || meter.earlier || status === "over";
    if (meter.client === "page" && readsLog && ply > since) {
      call("log", { table, since, until: ply });
      since = status === "over" ? 0 : ply;
    }
    if (status === "over") {
      if (meter.client === "page") call("unwatch", { table });
      onGameOver();
    } else if (meter.playing && legal.length) {
      const move = meter.pick(legal);
      sentAt = performance.now();
      call("move", { table, revision, move });
    }
  };
}

/** A bot's whole game. Its delays last until its next turn, so they include its opponent's move. */
async function playAsBot(call, table, meter) {
  let { revision, legal, status } = await call("wait", { table });
  while (meter.playing && status === "playing") {
    const [params, sentAt] = [{ table, revision, move: meter.pick(legal) }, performance.now()];
    if (meter.earlier) await call("move", params);
    const next = meter.earlier ? call("wait", { table }) : call("move", { ...params, wait: true });
    ({ revision, legal, status } = await next);
    meter.moved(sentAt);
  }
}

module.exports = async (port, number, watcherCount, meter) => {
  const arrive = (role, see) => connect(port, `${role}-${number}-${meter.run}`, meter, see);
  const first = await arrive("x", pushed(meter, startGame));
  const players = [first, await arrive("o", pushed(meter, ignore))];
  const watchers = [];
  while (watchers.length < watcherCount) {
    watchers.push(await arrive(`w${watchers.length}`, ignore));
  }

  async function startGame() {
    const { table } = await first("create", { game: "boomboom", options: { size: meter.size } });
    const watching = meter.client === "page" ? [...players, ...watchers] : watchers;
    await Promise.all(watching.map((call) => call("watch", { table })));
    await players[1]("join", { table });
    if (meter.client === "sdk") {
      Promise.all(players.map((call) => playAsBot(call, table, meter))).then(startGame);
    }
  }

  await startGame();
};
