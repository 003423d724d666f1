// Types that many of the page's modules share.

declare const MessagePack: {
  encode(value: unknown): Uint8Array<ArrayBuffer>;
  decode(bytes: ArrayBuffer): unknown;
};

type Game = GameInfo;
type GameOption = RangeOption | ListOption;
type Options = Listing["options"];
type Credentials = {
  name: string;
  secret?: string;
  /** The hub's, which is the same for everyone. */
  password?: string;
  registered?: boolean;
  /** Whether the device is the person's own. */
  own?: boolean;
};
type Exercise = { game: string; kind: "lesson" | "puzzle"; number: number };

type Hub = import("./hub/hub.js").Hub;

/** One stay at a view. The signal is aborted when the person goes elsewhere. */
type Visit = { hub: Hub; signal: AbortSignal };

/** Empty values are left out, so that `condition && element` can stand among children. */
type Child = Template | Node | string | false | null | undefined | Child[];
/** The same, for the parts of a board. */
type Part = Node | string | false | null | undefined | Part[];
type Template = import("../vendor/lit-html/lit-html.js").TemplateResult;

/** The projector and the console are no players, so they never displace one. */
type Role = "player" | "screen" | "console";

/** The host's methods that answer with a sentence. */
type HostAction = {
  [Method in keyof Results]: Results[Method] extends string ? Method : never;
}[keyof Results];
