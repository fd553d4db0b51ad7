import type { ChatCallback } from '@dod/channels';
import type { QuestionPayload, RunDraft } from '@dod/events';
import type { ConversationSubject, IncidentCommand } from '@dod/questions';
import type { Language, Text } from '@dod/runtime';
import type { OnCallLookup } from '@dod/teams';
import type { Dependencies } from './dependencies.ts';

export interface ChatContext extends Dependencies {
  duty: OnCallLookup;
}

/** One message or click from a known person, and where it was made. */
export interface ChatTurn extends ChatContext {
  callback: ChatCallback;
  email: string;
  language: Language;
  /** The incident that the card, the thread or the quoted message is about. */
  threadIncidentId: string | undefined;
}

export interface ChatReply {
  lines: Text[];
  /** The incident that the thread is about from now on, if the thread is not under a card. */
  incidentId?: string;
  /** A command that runs once the person says which incident they meant. */
  awaiting?: IncidentCommand;
  /** The question that `lines` answer, and what the conversation is about after it. */
  asked?: { question: string; subject: ConversationSubject };
  /** A question for the diagnose service, whose answer is sent in place of `lines`. */
  request?: QuestionPayload;
  /** An incomplete run request, which the sender's next message here may add to. */
  draft?: RunDraft;
  /** The run whose updates this thread receives from now on. */
  followedRun?: { runId: string; language: Language; isAsked: boolean };
}
