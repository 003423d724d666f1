// Two players and any watchers at one kaboard table, each on a connection of their own.

const net = require("node:net");
const { Decoder, Encoder } = require("@msgpack/msgpack");

const encoder = new Encoder();
const ignore = () => {};

async function connect(port, name, meter, see) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true });
  const awaited = new Map();
  let lastId = 0;

  function call(method, params) {
    socket.write(encoder.encode([0, ++lastId, method, [params]]));
    return new Promise((answered) => awaited.set(lastId, answered));
  }

  async function listen() {
    for await (const message of new Decoder().decodeStream(socket)) {
      if (message[0] === 2) {
        see(message[2][0], call);
      } else {
        const [, id, error, result] = message;
        if (error) meter.fail(error);
        awaited.get(id)(result);
        awaited.delete(id);
      }
    }
  }

  listen().then(() => meter.fail("the hub hung up"), meter.fail);
  await call("hello", { protocol: 1, name, push: true });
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
    const { table } = await first("create", { game: "boomboom" });
    await Promise.all(watchers.map((watcher) => watcher("watch", { table })));
    await second("join", { table });
  }

  await startGame();
};
