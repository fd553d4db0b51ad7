import type { Callback } from '@dod/channels';
import type { Draft, QuestionRequest } from '@dod/events';
import { type Language, type Text } from '@dod/runtime';
import type { Duty } from '@dod/teams';
import type { Dependencies } from './dependencies.ts';
import type { Command } from './intents/intent.ts';

export interface Setting extends Dependencies {
  duty: Duty;
}

/** One message or click from a known person, and where it was made. */
export interface Turn extends Setting {
  callback: Callback;
  email: string;
  language: Language;
  /** The incident that the card, the thread or the quoted message is about. */
  topic: string | undefined;
}

export interface Answer {
  lines: Text[];
  /** What a thread that is under no card is about from now on. */
  incidentId?: string;
  /** It runs when the person says which incident they meant. */
  awaiting?: Command;
  /** The answer is yet to be found, and `lines` are said only if it is not. */
  request?: QuestionRequest;
  /** The sender's next message here may add to it. */
  draft?: Draft;
  /** The run that this thread is told of from now on. */
  follows?: { runId: string; language: Language; isAsked: boolean };
}
