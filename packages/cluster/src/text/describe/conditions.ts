import type { Redact } from '@dod/observations';
import type { Condition } from '../../model/object.ts';
import { orNull, toTime } from '../values.ts';
import type { Section } from './section.ts';

export function toConditions(object: Section, redact: Redact): Condition[] {
  return object.table('Conditions').map((row) => ({
    type: row.TYPE ?? '',
    status: row.STATUS ?? '',
    reason: orNull(row.REASON) ?? undefined,
    message: row.MESSAGE ? redact(row.MESSAGE) : undefined,
    since: toTime(row.LASTTRANSITIONTIME),
  }));
}
