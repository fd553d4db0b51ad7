// Requests and secret parameters cross the bus, and rest in Postgres, encrypted.
import { Refusal } from '@dod/runtime';
import type { Runner } from './runner.ts';

export function unseal({ vault }: Runner, sealed: string): unknown {
  const opened = vault.open(sealed);
  if (opened === undefined) {
    const advice = 'Give every service the same DOD_REDACTION_KEY, and keep it.';
    throw new Refusal('conflict', `The parameters were encrypted with another key. ${advice}`);
  }
  return opened;
}

export function secretsOf(runner: Runner, sealed: string | null): Record<string, string> {
  return sealed === null ? {} : (unseal(runner, sealed) as Record<string, string>);
}
