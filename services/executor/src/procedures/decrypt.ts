// Requests and secret parameters are encrypted on the bus and in Postgres.
import { Refusal, text } from '@dod/runtime';
import type { ProcedureEngineContext } from './context.ts';

const WRONG_KEY = text(
  'The parameters were encrypted with another key. Give every service the same DOD_REDACTION_KEY, and keep it.',
  '这些参数是用另一个密钥加密的。请为所有服务设置相同的 DOD_REDACTION_KEY，并保持不变。',
);

export function decryptOrRefuse({ vault }: ProcedureEngineContext, sealed: string): unknown {
  const opened = vault.decrypt(sealed);
  if (opened === undefined) throw new Refusal('conflict', WRONG_KEY);
  return opened;
}
