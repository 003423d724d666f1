// Two players and any watchers at one kaboard table, each on a connection of their own.

const net = require("node:net");
const { Packr } = require("msgpackr");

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

async function connect(port, name, meter, see) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true });
  const awaited = new Map();
  let lastId = 0;
  let unread = null;

  function call(method, params) {
    socket.write(codec.pack([0, ++lastId, method, [params]]));
    return new Promise((answered) => awaited.set(lastId, answered));
  }

  function receive(message) {
    if (message[0] === 2) return see(message[2][0], call);
    const [, id, error, result] = message;
    if (error) meter.fail(error);
    awaited.get(id)(result);
    awaited.delete(id);
  }

  socket.on("data", (bytes) => {
    meter.bytes += bytes.length;
    unread = eachMessage(unread ? Buffer.concat([unread, bytes]) : bytes, receive);
  });
  socket.on("close", () => meter.fail("the hub hung up"));
  await call("hello", { protocol: 1, name, push: true, scenes: meter.scenes });
  return call;
}

function player(meter, onGameOver) {
  let newest, sentAt;
  return ({ table, revision, legal, status }, call) => {
    if (revision === newest) return;
    newest = revision;
    if (sentAt) meter.moved(sentAt);
    sentAt = null;
    if (status === "over") {
      onGameOver();
    } else if (meter.playing && legal.length) {
      const move = meter.pick(legal);
      sentAt = performance.now();
      call("move", { table, revision, move });
    }
  };
}

module.exports = async (port, number, watcherCount, meter) => {
  const arrive = (role, see) => connect(port, `${role}-${number}-${meter.run}`, meter, see);
  const first = await arrive("x", player(meter, startGame));
  const second = await arrive("o", player(meter, ignore));
  const watchers = [];
  while (watchers.length < watcherCount) {
    watchers.push(await arrive(`w${watchers.length}`, ignore));
  }

  async function startGame() {
    const { table } = await first("create", { game: "boomboom", options: { size: meter.size } });
    await Promise.all(watchers.map((watcher) => watcher("watch", { table })));
    await second("join", { table });
  }

  await startGame();
};
