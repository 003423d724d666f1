// Written by `python -m tests.page_types` from kaboard.protocol.

type About = {
  version: string;
  addresses: Record<string, Address[]>;
  levels: string[];
  password: boolean;
  chat: boolean;
  phrases: string[];
  members_only: boolean;
  door_shut: boolean;
  anyone_organises: boolean;
  sound: boolean;
  name: string | null;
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

type Cards = {
  cards: MemberCard[];
  url: string;
  address_url: string;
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

type Chance = {
  latest: string[];
  outcomes: string[];
};

type ChatLine = {
  name: string;
  text: string;
  table: number | null;
  to?: string;
  shown_name?: string;
};

type Choice = {
  move: string;
  taps: string[];
  preview: string[];
  confirm: string;
};

type Complaint = {
  at: number;
  by: string;
  name: string;
  reason: string;
  lines: string[];
};

type Connected = {
  name: string;
  kind: "human" | "bot" | "computer";
  address: string;
};

type Course = {
  lessons: CourseEntry[];
  puzzles: CourseEntry[];
};

type CourseEntry = {
  number: number;
  title: string;
  solved: boolean;
};

type Declined = {
  what: "undo" | "draw";
  seat: number;
  how: "refused" | "withdrawn" | "played_on";
};

type Enrolled = {
  people: Enrolling[];
  cards: Cards;
};

type Enrolling = {
  name: string;
  group: string;
  new: boolean;
  note: string;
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
  lessons: number;
  puzzles: number;
  presets: Record<string, Record<string, number | string>>;
  advanced: string[];
  seats: string[];
  formats: string[];
  secret_pictures: string[];
  has_secrets: boolean;
};

type GameProgress = {
  game: string;
  rating: number | null;
  lessons: number;
  puzzles: number;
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
  text: string;
  moves?: string[];
  taps?: string[][];
};

type HubStatus = {
  people: Connected[];
  tables: Listing[];
  problems: string[];
  sanctions: string[][];
  modes: Record<string, string>;
  door_changed_at: number | null;
  turned_away: number;
};

type InboxItem = {
  table: number;
  game: string;
  needs: "move" | "undo" | "draw" | "invitation" | "result";
  names: string[];
  shown_name?: string;
  rematch_of?: number;
  options?: Record<string, number | string>;
  clock?: string;
};

type InboxNews = {
  items: InboxItem[];
};

type Invitation = {
  name: string;
  table: number;
  game: string;
  options: Record<string, number | string>;
  clock: string | null;
  shown_name?: string;
};

type Item = {
  label: string;
  value: string;
  role: "plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7";
  pictures: string[];
  counts: number[];
  highlight: "" | "last" | "changed" | "danger" | "winning" | "faded";
  gauge: number[];
};

type KeptLine = {
  at: number;
  name: string;
  text: string;
  table: number | null;
  to: string | null;
};

type LadderGame = {
  table: number;
  opponent: string;
  points: number;
  at: number;
};

type ListChanges = {
  rows: Record<string, any>[];
  order: number[] | null;
};

type ListOption = {
  default: number | string;
  help: string;
  values: (number | string)[];
  text?: boolean;
};

type ListReading = {
  rows: ListRow[];
  headings: string[];
  columns: number[];
  group_column: number | null;
  guessed_encoding: string | null;
  encodings: Record<string, string>;
  sheets: string[];
  doubts: string[];
};

type ListRow = {
  line: number;
  cells: string[];
  name: string;
  group: string;
  left_out: string;
};

type Listing = {
  table: number;
  game: string;
  options: Record<string, number | string>;
  status: "open" | "playing" | "over" | "aborted";
  players: (Player | null)[];
  reserved: (string | null)[];
  tournament: number | null;
  clock: string | null;
  set_up?: number;
  can_join?: boolean;
  paused?: boolean;
};

type Lobby = {
  mine: Listing[];
  joinable: number[];
  open: Listing[];
  playing: Listing[];
  people: Visitor[];
  bots: StayingBot[];
  tally: LobbyCounts;
};

type LobbyCounts = {
  open: number;
  playing: number;
  deserted: number;
  people: number;
};

type LogLine = {
  ply: number;
  seat: number | null;
  move: string;
  text: string;
};

type Mark = {
  text: string;
  label: string;
  spot: "c" | "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";
  role: "plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7";
  picture: string;
};

type Member = {
  name: string;
  kind: "human" | "bot" | "computer";
  group: string;
  registered: boolean;
  owner: string | null;
  here: boolean;
  last_seen: number | null;
  games: number;
  solved: number;
  sanctions: string[];
};

type MemberCard = {
  name: string;
  group: string;
  password: string;
};

type MemberList = {
  members: Member[];
  count: number;
  groups: string[];
};

type MemberReport = {
  member: Member;
  progress: GameProgress[];
  games: PastGame[];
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
  reloaded?: string[];
  name?: string;
};

type Notifications = {
  state: State;
  lobby: Lobby;
  chat: ChatLine;
  retract: Retraction;
  invited: Invitation;
  inbox: InboxNews;
  notice: Notice;
  tournament: TournamentNews;
  tournament_changes: TournamentChanges;
  projector: Projection;
  replaced: Replacement;
  error: Failure;
};

type Pairing = {
  id: number;
  round: number;
  table: number | null;
  players: string[];
  points: number[] | null;
  forfeit: boolean;
  corrected: boolean;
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
  outcome: "won" | "lost" | "drawn" | "none";
};

type PastRating = {
  at: number;
  rating: number;
};

type Person = {
  name: string;
  kind: "human" | "bot" | "computer";
  tables: number[];
  ratings: Record<string, number>;
};

type Player = {
  name: string;
  kind: "human" | "bot" | "computer";
  connected: boolean;
  shown_name?: string;
};

type Projection = {
  choice: "auto" | "games" | number;
  tournament: number | null;
};

type Quitter = {
  seat: number;
  name: string;
  reason?: "time" | "abandoned";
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

type RatingHistory = {
  name: string;
  owner: string | null;
  rating: number;
  uncertainty: number;
  ratings: PastRating[];
  games: LadderGame[];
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

type Recorded = {
  game: string;
  options: Record<string, number | string>;
  moves: string[];
};

type Registration = {
  secret: string;
  password?: string;
};

type Replacement = {
  message: string;
};

type Result = {
  winners: number[];
  reason: string;
  text: string;
  ratings: (number | null)[];
  all_lost?: boolean;
  gave_up?: number[];
  scores?: number[];
  places?: number[];
  ratings_note?: string;
};

type Results = {
  hello: Welcome;
  look_on: null;
  register: Registration;
  remember_key: null;
  forget_keys: null;
  preferences: Record<string, boolean>;
  sign_out: null;
  console: string;
  say: null;
  recent_chat: ChatLine[];
  ignore: string[];
  report: null;
  about: About;
  games: GameInfo[];
  rules: string;
  guide: Topic[];
  ping: null;
  create: State;
  join: State;
  seek: State;
  rematch: State;
  watch: State;
  unwatch: null;
  leave: State;
  state: State;
  wait: State;
  move: Receipt | State;
  read: Reading;
  hint: Hint;
  take_back: State;
  resign: State;
  claim: State;
  undo: State;
  draw: State;
  decline: State;
  log: LogLine[];
  record: string;
  read_record: Recorded;
  chance: Chance;
  scene: Moment;
  lobby: Lobby;
  tables: Listing[];
  who: Person[];
  waiting: Listing[];
  inbox: InboxItem[];
  stay: string[];
  bots: StayingBot[];
  history: PastGame[];
  top: Ranked[];
  enter: Tournament;
  withdraw: Tournament;
  next_game: State | null;
  tournaments: Tournament[];
  past_tournaments: TournamentListing[];
  tournament: Tournament;
  pairings: Pairing[];
  follow_tournaments: TournamentNews[];
  watch_tournament: Tournament;
  unwatch_tournament: null;
  follow_projector: Projection;
  tie_breaks: TieBreakSums;
  rating_history: RatingHistory;
  standings_csv: string;
  open_tournament: Tournament;
  start_tournament: Tournament;
  pause_tournament: Tournament;
  end_tournament: Tournament;
  remove_entrant: Tournament;
  restore_entrant: Tournament;
  add_bot: Tournament;
  add_computer: Tournament;
  correct_result: Tournament;
  course: Course;
  lesson: Try;
  puzzle: Try;
  review: Review;
  play_on: State;
  retitle_tournament: Tournament;
  delete_tournament: null;
  set_projector: Projection;
  status: HubStatus;
  console_link: string;
  lock: string;
  announce: string;
  mute: string;
  unmute: string;
  kick: string;
  ban: string;
  unban: string;
  close: string;
  overhear: RoomReport;
  chat: string;
  door: string;
  members_only: string;
  organisers: string;
  sound: string;
  unlist: string;
  relist: string;
  dismiss: string;
  members: MemberList;
  member: MemberReport;
  move_members: string;
  rename: string;
  erase: string;
  reset: string;
  cards: Cards;
  class_list: ListReading;
  plan_roster: RosterPlan;
  roster: Enrolled;
  results_csv: string;
};

type Retraction = {
  name: string;
};

type Review = {
  moves: Verdict[];
  turning_point: number | null;
  chances: number[][];
  exact: boolean[];
  luck: number[];
  mistakes: number[];
  rough: boolean;
  summary: string[];
};

type RoomReport = {
  chat_mode: string;
  door_mode: string;
  chat_minutes: number;
  chat: KeptLine[];
  reports: Complaint[];
};

type RosterPlan = {
  people: Enrolling[];
  doubts: string[];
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
  shortcuts: string[];
  sounds: ("piece" | "capture" | "card" | "dice" | "coin" | "explosion" | "blast")[];
  seat_roles: ("plain" | "shade" | "rough" | "solid" | "prize" | "supply" | "danger" | "seat0" | "seat1" | "seat2" | "seat3" | "seat4" | "seat5" | "seat6" | "seat7")[];
};

type SecondGame = {
  players: string[];
  seconds: number | null;
};

type Standing = {
  id: number;
  name: string;
  kind: "human" | "bot" | "computer";
  status: "in" | "paused" | "withdrawn" | "removed";
  rank: number;
  points: number;
  games: number;
  tie_breaks: TieBreak[];
  rating?: number;
  uncertainty?: number;
  trend?: number[];
};

type State = {
  table: number;
  game: string;
  options: Record<string, number | string>;
  status: "open" | "playing" | "over" | "aborted";
  players: (Player | null)[];
  reserved: (string | null)[];
  tournament: number | null;
  clock: string | null;
  set_up?: number;
  can_join?: boolean;
  paused?: boolean;
  result: Result | null;
  outcome?: "won" | "lost" | "drawn" | "none";
  next_level?: string;
  has_every_seat?: boolean;
  rated: boolean;
  unrated?: string;
  hinted?: number[];
  gave_up?: Quitter[];
  teams?: number[][];
  revision: string;
  ply: number;
  to_move: number | null;
  clocks: number[] | null;
  undo: number | null;
  draw: number | null;
  declined?: Declined;
  to_agree?: Record<string, number[]>;
  start_within?: number;
  expected?: number[];
  closed?: string;
  closed_reason?: string;
  unknown_names?: string[];
  away_names?: string[];
  tokens?: (string | null)[];
  seat: number | null;
  own_seats?: number[];
  view: any;
  last: string[];
  legal: string[];
  scene?: Scene | null;
  choosing?: number[];
  choice?: string;
  can_take_back?: boolean;
  can_claim?: boolean;
  no_help?: boolean;
};

type StayingBot = {
  name: string;
  games: Record<string, number | null>;
};

type Suspension = {
  table: number;
  game: string;
  reason: string;
};

type TieBreak = {
  name: string;
  value: number;
};

type TieBreakSum = {
  name: string;
  value: number;
  meaning: string;
  terms: TieBreakTerm[];
};

type TieBreakSums = {
  sums: TieBreakSum[];
  unplayed: string;
};

type TieBreakTerm = {
  round: number;
  opponent: string | null;
  how: "played" | "forfeit" | "bye" | "missed";
  value: number;
};

type Topic = {
  title: string;
  text: string;
  items: Item[];
  grids: Grid[];
};

type Tournament = {
  tournament: number;
  title: string;
  game: string;
  format: "swiss" | "round_robin" | "rolling" | "ladder";
  organiser: string | null;
  opened_at: number;
  status: "open" | "running" | "over";
  round: number;
  rounds: number | null;
  paused: boolean;
  entrants: number;
  changed_at: number;
  deleted: boolean;
  options: Record<string, number | string>;
  clock: string;
  games_per_match: number;
  no_show_seconds: number;
  seconds_left: number | null;
  next_round_in: number | null;
  second_games: SecondGame[];
  removed: string[];
  end_reason: string | null;
  ended_because: string;
  standings: Standing[];
  pairings: Pairing[];
};

type TournamentChanges = {
  tournament: number;
  title: string;
  game: string;
  format: "swiss" | "round_robin" | "rolling" | "ladder";
  organiser: string | null;
  opened_at: number;
  status: "open" | "running" | "over";
  round: number;
  rounds: number | null;
  paused: boolean;
  entrants: number;
  changed_at: number;
  deleted: boolean;
  options: Record<string, number | string>;
  clock: string;
  games_per_match: number;
  no_show_seconds: number;
  seconds_left: number | null;
  next_round_in: number | null;
  second_games: SecondGame[];
  removed: string[];
  end_reason: string | null;
  ended_because: string;
  standings: ListChanges;
  pairings: ListChanges;
};

type TournamentHeading = {
  tournament: number;
  title: string;
  game: string;
  format: "swiss" | "round_robin" | "rolling" | "ladder";
  organiser: string | null;
  opened_at: number;
  status: "open" | "running" | "over";
  round: number;
  rounds: number | null;
  paused: boolean;
  entrants: number;
  changed_at: number;
  deleted: boolean;
};

type TournamentListing = {
  tournament: number;
  title: string;
  game: string;
  format: "swiss" | "round_robin" | "rolling" | "ladder";
  organiser: string | null;
  opened_at: number;
};

type TournamentNews = {
  tournament: number;
  title: string;
  game: string;
  format: "swiss" | "round_robin" | "rolling" | "ladder";
  organiser: string | null;
  opened_at: number;
  status: "open" | "running" | "over";
  round: number;
  rounds: number | null;
  paused: boolean;
  entrants: number;
  changed_at: number;
  deleted: boolean;
  entry: "in" | "paused" | "withdrawn" | "removed" | null;
  table: number | null;
};

type Try = {
  number: number;
  count: number;
  title: string;
  text: string;
  status: "trying" | "solved" | "failed";
  seat: number;
  moves: string[];
  legal: string[];
  hint: string | null;
  hint_text: string;
  scenes: Scene[];
};

type Verdict = {
  ply: number;
  seat: number;
  move: string;
  best: string;
  before: number;
  after: number;
  proven: boolean;
  line: string[];
  number: number;
  played: string;
  better: string;
  reply: string;
  taps: string[];
  preview: string[];
  is_mistake: boolean;
  text: string;
};

type Visitor = {
  name: string;
  kind: "human" | "bot" | "computer";
  shown_name?: string;
};

type Welcome = {
  protocol: number;
  name: string;
  secret: string;
  tables: number[];
  registered: boolean;
  suspended: Suspension[];
};
