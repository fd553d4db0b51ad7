import type { ChatCallback } from '@dod/channels';
import type { Draft, QuestionRequest } from '@dod/events';
import { type Language, type Text } from '@dod/runtime';
import type { Duty } from '@dod/teams';
import type { Dependencies } from './dependencies.ts';
import type { IncidentCommand } from './intents/intent.ts';

export interface ConversationContext extends Dependencies {
  duty: Duty;
}

/** One message or click from a known person, and where it was made. */
export interface ChatTurn extends ConversationContext {
  callback: ChatCallback;
  email: string;
  language: Language;
  /** The incident that the card, the thread or the quoted message is about. */
  threadIncidentId: string | undefined;
}

export interface ChatReply {
  lines: Text[];
  /** What a thread that is under no card is about from now on. */
  incidentId?: string;
  /** It runs when the person says which incident they meant. */
  awaiting?: IncidentCommand;
  /** The answer is yet to be found, and `lines` are said only if it is not. */
  request?: QuestionRequest;
  /** The sender's next message here may add to it. */
  draft?: Draft;
  /** The run that this thread is told of from now on. */
  followedRun?: { runId: string; language: Language; isAsked: boolean };
}
