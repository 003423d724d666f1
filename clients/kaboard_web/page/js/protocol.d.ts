// Written by `python -m tests.page_types` from kaboard.protocol.messages.

type About = {
  version: string;
  addresses: Record<string, Address[]>;
  password: boolean;
  chat: boolean;
};

type Address = {
  host: string;
  port: number;
};

type Card = {
  name: string;
  text: string;
  label: string;
  role: "plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7";
  picture: string;
  caption: string;
};

type Cell = {
  name: string;
  text: string;
  label: string;
  role: "plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7";
  ground: "plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7" | "absent";
  picture: string;
  marks: Mark[];
  highlight: "" | "last" | "changed" | "danger" | "winning" | "faded";
};

type ChatLine = {
  name: string;
  text: string;
  table: number | null;
};

type Choice = {
  move: string;
  taps: string[];
  preview: string[];
  confirm: string;
};

type Failure = {
  code: string;
  message: string;
};

type GameInfo = {
  name: string;
  title: string;
  summary: string;
  options: Record<string, RangeOption | ListOption>;
  native: boolean;
};

type Grid = {
  columns: string[];
  rows: string[];
  cells: Cell[][];
  large: boolean;
  shape: "squares" | "hexagons" | "points" | "edges";
  lines: string[][];
  sides: ("plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7")[];
};

type Hand = {
  title: string;
  cards: Card[];
};

type Hint = {
  move: string;
};

type Invitation = {
  name: string;
  table: number;
  game: string;
};

type Item = {
  label: string;
  value: string;
  role: "plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7";
  pictures: string[];
  counts: number[];
  highlight: "" | "last" | "changed" | "danger" | "winning" | "faded";
};

type ListOption = {
  default: number | string;
  help: string;
  values: (number | string)[];
};

type Listing = {
  table: number;
  game: string;
  options: Record<string, number | string>;
  status: "open" | "playing" | "over" | "aborted";
  players: (Player | null)[];
  reserved: (string | null)[];
  clock: string | null;
};

type Mark = {
  text: string;
  label: string;
  spot: "c" | "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";
  role: "plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7";
  picture: string;
};

type Moment = {
  scene: Scene;
  ply: number;
  previous: number | null;
  next: number | null;
  plies: number;
};

type Notice = {
  text: string;
};

type Notifications = {
  state: State;
  chat: ChatLine;
  invited: Invitation;
  notice: Notice;
  replaced: Replacement;
  error: Failure;
};

type Panel = {
  title: string;
  items: Item[];
};

type PastGame = {
  table: number;
  game: string;
  options: Record<string, number | string>;
  date: string;
  players: string[];
  result: Result | null;
};

type Person = {
  name: string;
  kind: "human" | "bot" | "computer";
  tables: number[];
};

type Player = {
  name: string;
  kind: "human" | "bot" | "computer";
  connected: boolean;
};

type RangeOption = {
  default: number | string;
  help: string;
  min: number;
  max: number;
};

type Ranked = {
  name: string;
  kind: "human" | "bot" | "computer";
  rating: number;
  games: number;
};

type Reading = {
  revision: string;
  moves: string[];
  confirm: string | null;
};

type Receipt = {
  revision: string;
  ply: number;
};

type Registration = {
  secret: string | null;
};

type Replacement = {
  message: string;
};

type Result = {
  winners: number[];
  reason: string;
  text: string;
};

type Results = {
  hello: Welcome;
  register: Registration;
  about: About;
  games: GameInfo[];
  rules: string;
  ping: null;
  create: State;
  join: State;
  seek: State;
  rematch: State;
  watch: State;
  leave: State;
  wait: State;
  move: Receipt;
  read: Reading;
  hint: Hint;
  undo: State;
  decline: State;
  resign: State;
  claim: State;
  tables: Listing[];
  state: State;
  who: Person[];
  record: string;
  scene: Moment;
  history: PastGame[];
  top: Ranked[];
  say: null;
};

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

type State = {
  table: number;
  game: string;
  options: Record<string, number | string>;
  status: "open" | "playing" | "over" | "aborted";
  players: (Player | null)[];
  reserved: (string | null)[];
  clock: string | null;
  result: Result | null;
  revision: string;
  ply: number;
  to_move: number | null;
  clocks: number[] | null;
  undo: number | null;
  seat: number | null;
  view: any;
  last: string[];
  legal: string[];
  scene?: Scene | null;
};

type Welcome = {
  protocol: number;
  name: string;
  secret: string;
  tables: number[];
  registered: boolean;
};
