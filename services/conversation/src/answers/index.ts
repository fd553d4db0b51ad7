import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import type { ChatReply, ChatTurn } from '../turn.ts';
import { answerDiagnosis } from './diagnosis.ts';
import { answerOnDuty } from './duty.ts';
import { answerHistory } from './history.ts';
import { answerKnowledge } from './knowledge.ts';
import { answerStatus } from './status.ts';

export const INQUIRY_HANDLERS: Record<Inquiry['kind'], (turn: ChatTurn, inquiry: Inquiry) => Promise<ChatReply>> = {
  diagnosis: answerDiagnosis,
  duty: answerOnDuty,
  help: async () => ({ lines: messages.help }),
  history: answerHistory,
  knowledge: answerKnowledge,
  status: answerStatus,
};
