import type { ChatRecipient } from '@dod/channels';
import type { DeliveryRoute } from '../channels/channel.ts';
import type { PendingDelivery } from './pending-deliveries.ts';
import type { ChatSendRound } from './send-loop.ts';

/** One recipient's pending deliveries about one incident, oldest first. */
export type RecipientIncidentBacklog = [PendingDelivery, ...PendingDelivery[]];

export interface OutgoingMessage {
  /** The deliveries that this message completes. */
  rows: PendingDelivery[];
  /** Resolves with a plan's id if people have now seen all of that plan, and that it runs unless they object. */
  send(): Promise<string | void>;
}

/** A round that sends to one recipient. `to` is `recipient`, parsed. */
export interface RecipientSendRound extends ChatSendRound {
  recipient: string;
  to: ChatRecipient;
  /** How many recipients have a backlog in this round, this one included. */
  recipientCount: number;
}

/** One kind of delivery to one chat: its cards, its direct pages or its mentions. */
export interface SendQueue extends DeliveryRoute {
  chooseRecipients(groups: string[], people: string[][]): string[][];
  buildMessages(round: RecipientSendRound, backlogs: RecipientIncidentBacklog[]): Promise<OutgoingMessage[]>;
}

export type QueueSendRound = ChatSendRound & { queue: SendQueue };
