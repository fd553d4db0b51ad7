import type { DeliveryRoute } from '../channels/channel.ts';
import type { PendingDelivery } from './pending-deliveries.ts';
import type { SendContext } from './send-loop.ts';

/** One recipient's pending deliveries about one incident, oldest first. */
export type IncidentBacklog = [PendingDelivery, ...PendingDelivery[]];

export interface OutgoingMessage {
  /** The deliveries that this message completes. */
  rows: PendingDelivery[];
  /** Resolves with a plan's id if people have now seen all of that plan, and that it runs unless they object. */
  send(): Promise<string | void>;
}

/** One kind of delivery to one chat: its cards, its direct pages or its mentions. */
export interface SendQueue extends DeliveryRoute {
  chooseRecipients(groups: string[], people: string[][]): string[][];
  /** Turns a recipient's backlog into messages. `recipientCount` is how many recipients have one, this one included. */
  buildMessages(
    round: SendContext,
    recipient: string,
    backlogs: IncidentBacklog[],
    recipientCount: number,
  ): Promise<OutgoingMessage[]>;
}
