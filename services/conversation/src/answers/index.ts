import type { ChatReply, ChatTurn } from '../chat-turn.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import { answerDiagnosis } from './diagnosis.ts';
import { answerIncidentStatus } from './incident-status.ts';
import { answerFromKnowledgeBase } from './knowledge.ts';
import { answerFromPastIncidents } from './past-incidents.ts';
import { answerWhoIsOnCall } from './who-is-on-call.ts';

export const INQUIRY_HANDLERS: Record<Inquiry['kind'], (turn: ChatTurn, inquiry: Inquiry) => Promise<ChatReply>> = {
  diagnosis: answerDiagnosis,
  duty: answerWhoIsOnCall,
  help: async () => ({ lines: messages.help }),
  history: answerFromPastIncidents,
  knowledge: answerFromKnowledgeBase,
  status: answerIncidentStatus,
};
