// The shapes in docs/protocol.md and kaboard.api.scene, for the type checker alone.

declare const MessagePack: {
  encode(value: unknown): Uint8Array<ArrayBuffer>;
  decode(bytes: ArrayBuffer): unknown;
};

type Mark = { text: string; label: string; spot: string; role: string; picture: string };
type Cell = {
  name: string;
  text: string;
  label: string;
  role: string;
  ground: string;
  picture: string;
  marks: Mark[];
  highlight: "" | "last" | "changed" | "danger" | "winning" | "faded";
};
type Grid = {
  columns: string[];
  rows: string[];
  cells: Cell[][];
  large: boolean;
  shape: string;
  lines: string[][];
  sides: string[];
};
type Item = {
  label: string;
  value: string;
  role: string;
  pictures: string[];
  counts: number[];
  highlight: string;
};
type Card = Record<"name" | "text" | "label" | "role" | "picture" | "caption", string>;
type Hand = { title: string; cards: Card[] };
type Panel = { title: string; items: Item[] };
type Choice = { move: string; taps: string[]; preview: string[]; confirm: string };
type Scene = {
  grid: Grid | null;
  panels: Panel[];
  choices: Choice[];
  seats: string[];
  legend: Item[];
  story: string;
  waves: string[][];
  warning: string;
  advice: string;
  hands: Hand[];
  entry: string;
  buttons: Item[];
};

type Options = Record<string, number | string>;
type GameOption = { default: number | string; help: string } & (
  | { min: number; max: number }
  | { values: (number | string)[] }
);
type Game = { name: string; title: string; summary: string; options: Record<string, GameOption> };
type About = {
  addresses: Record<"telnet" | "rpc" | "web", { host: string; port: number }[]>;
  password: boolean;
  chat: boolean;
};

type Credentials = { name: string; secret?: string; password?: string };
type Me = { name: string; secret: string; tables: number[]; registered: boolean };
type Player = { name: string; kind: string; connected: boolean };
type Result = { winners: number[]; reason: string; text: string };
type Listing = {
  table: number;
  game: string;
  options: Options;
  status: "open" | "playing" | "over" | "aborted";
  players: (Player | null)[];
  reserved: (string | null)[];
  clock: string | null;
};
type State = Listing & {
  seat: number | null;
  revision: unknown;
  ply: number;
  to_move: number | null;
  clocks: number[] | null;
  undo: number | null;
  result: Result | null;
  scene: Scene | null;
};
type Moment = {
  scene: Scene;
  ply: number;
  previous: number | null;
  next: number | null;
  plies: number;
};
type PastGame = { table: number; game: string; date: string; players: string[]; result: Result };
type ChatLine = { name: string; text: string; table: number | null };

/** What each method returns. */
type Results = Record<
  | "create"
  | "join"
  | "seek"
  | "watch"
  | "leave"
  | "rematch"
  | "undo"
  | "decline"
  | "resign"
  | "claim",
  State
> & {
  hello: Me;
  register: { secret: string | null };
  about: About;
  games: Game[];
  rules: string;
  ping: null;
  tables: Listing[];
  move: unknown;
  read: { revision: unknown; moves: string[]; confirm: string | null };
  hint: { move: string };
  who: { name: string; kind: string }[];
  say: null;
  record: string;
  scene: Moment;
  history: PastGame[];
  top: { name: string; kind: string; rating: number; games: number }[];
};

type Notifications = {
  state: State;
  chat: ChatLine;
  invited: { name: string; table: number; game: string };
  notice: { text: string };
  replaced: { message: string };
  error: { message: string };
};
