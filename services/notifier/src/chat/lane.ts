import type { Route } from '../channels/channel.ts';
import type { Owed } from './owed.ts';
import type { Round } from './round.ts';

/** All that one recipient is owed about one incident, the oldest first. */
export type Batch = [Owed, ...Owed[]];

export interface Parcel {
  /** The deliveries that it settles. */
  rows: Owed[];
  /** Resolves with a plan's id if people have now seen all of that plan, and that it runs unless they object. */
  send(): Promise<string | void>;
}

/** One kind of delivery to one chat: its cards, its direct pages or its mentions. */
export interface Lane extends Route {
  choose(groups: string[], people: string[][]): string[][];
  /** Turns a recipient's backlog into messages. `rivals` is how many recipients have one, this one included. */
  pack(round: Round, recipient: string, batches: Batch[], rivals: number): Promise<Parcel[]>;
}
